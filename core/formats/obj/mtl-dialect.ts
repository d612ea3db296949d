import type { Library } from './read-mtl.ts';

/** What the program that wrote a library means by its statements. */
export interface Dialect {
  /** Its colours are linear. */
  isBlender: boolean;
  /** From Blender 2.8 on, Phong's statements stand for the inputs of the Principled shader. */
  isPrincipled: boolean;
  /** The `Ns` of a roughness of 0. */
  smoothestNs: number;
  /** Older MeshLab writes opacity as `Tr`. */
  hasTrAsOpacity: boolean;
}

/** Blender's older exporter gives its version in the OBJ alone. */
export function dialectOf({ heading, entries }: Library, objHeading: string): Dialect {
  const isBlender = /^[#\s]*(www\.)?blender/im.test(heading || objHeading);
  const version = /^#\s*Blender3D/im.test(heading)
    ? 2
    : Number(/Blender v?(\d+\.\d+)/i.exec(heading + objHeading)?.[1] ?? Infinity);
  return {
    isBlender,
    isPrincipled: isBlender && version >= 2.8,
    smoothestNs: version < 3 ? 900 : 1000,
    hasTrAsOpacity: /meshlab/i.test(heading) && entries.some(({ values }) => values.get('tr')?.[0] === 1),
  };
}
