import { InputError } from '../../core/diagnostic.ts';
import { align, commonLayouts, layoutOf } from '../../core/images/align.ts';
import { filledWith } from '../../core/images/resample.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { cornerUvsOf } from '../../core/model/corner-uvs.ts';
import { createMapRef } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { tinted, type PaintSource } from '../../core/paint/paint-source.ts';
import type { MapImages } from '../export/map-images.ts';

/** Reads the colours of a material when they are first asked for. A missing map counts as none, and a damaged one throws. */
export function sourcesOf(model: Model, images: MapImages): (material: number) => Promise<PaintSource> {
  const known = new Map<string, Promise<PaintSource>>();
  return (index) => {
    const { name, maps, pbr, diffuse: colour } = model.materials[index];
    const [diffuse, misc] = [maps.diffuse, maps.misc].map((map) => (map?.found === null ? undefined : map));
    const tint = diffuse && !pbr ? undefined : colour;
    const reads = [
      diffuse && [images.keyOf('diffuse', diffuse), layoutOf(diffuse)],
      misc && [images.keyOf('misc', misc), layoutOf(misc)],
    ];
    // Maps that lie differently are brought together by way of the material's own triangles.
    const isOwn = diffuse && misc && JSON.stringify(layoutOf(diffuse)) !== JSON.stringify(layoutOf(misc));

    return getOrInsert(known, JSON.stringify([reads, tint, isOwn && index]), async () => {
      const layout = layoutOf(diffuse ?? misc ?? createMapRef(''));
      const image = diffuse ? await images.read('diffuse', diffuse) : filledWith([255, 255, 255, 255]);
      const base = tint ? tinted(image, tint) : image;
      if (!misc) return { layout, base };
      const layers = [
        { image: base, layout },
        { image: await images.read('misc', misc), layout: layoutOf(misc) },
      ];
      const cornerUvs = (set: number): Float32Array => cornerUvsOf(model, index, set);
      for (const common of commonLayouts([layout, layers[1].layout], cornerUvs)) {
        const [onCommon, ownMask] = align(layers, common, cornerUvs)?.images ?? [];
        if (onCommon) return { layout: common, base: onCommon, ownMask };
      }
      throw new InputError(
        `"${name}" cannot be painted: its diffuse and misc maps lie on two UV sets that both overlap`,
      );
    });
  };
}
