import type { Material, Object3D, Texture } from 'three';
import type { Livery, PaintJob } from '../../core/model/livery.ts';
import { defaultsOf } from '../../core/recipe/setting.ts';
import { LOOK_SETTINGS } from '../../core/recipe/view-settings.ts';
import {
  addLivery,
  COLOURS,
  copyPalette,
  createPalette,
  fillPalette,
  liveUniform,
  uniformsOf,
  type Palette,
} from '../materials/livery.ts';
import { addGlow, type Shader } from '../materials/shader-edits.ts';
import { addHooks } from './hooks.ts';
import { addInstancePaint, hasInstancePaint } from './instances.ts';

/** What a material gains. Its palette serves the objects that have no paint of their own. */
export interface Paintable extends Palette {
  /** Red is where `primary` goes, green `secondary`, and blue the dirt. */
  miscMap: Texture | null;
  /** Drydock made the misc map, which then says how much of each texel is white paint. */
  miscIsCoverage: boolean;
  /** Those that its file keeps. */
  liveries: readonly Livery[];
  /** How far the surface ignores light, from 0 to 1. */
  selfIllumination: number;
}

/** What else a kind of material does to its shader. */
export interface FurtherEdits {
  /** GLSL that unpacks the misc map's `texel`. */
  unpacking(): string | undefined;
  edit(shader: Shader): void;
  key(): unknown;
}

/** For a file that names no livery. */
export const USUAL_PAINT: PaintJob = defaultsOf(LOOK_SETTINGS);

export const isPaintable = (material: Material): material is Material & Paintable => 'miscIsCoverage' in material;

/** An object's own paint is in its `userData`, which `clone()` copies. */
export const OWN_PAINT = 'drydockPaint';

export const ownPaintOf = ({ userData }: Object3D): Partial<PaintJob> => userData[OWN_PAINT] ?? {};

export function copyPaintable(material: Paintable, source: Paintable): void {
  const { miscMap, miscIsCoverage, liveries, selfIllumination } = source;
  Object.assign(copyPalette(material, source), { miscMap, miscIsCoverage, liveries, selfIllumination });
}

const next = createPalette();

/** Makes any of three.js's mesh materials draw each object in that object's own paint, with one program. */
export function drawPainted(material: Material & Paintable, further?: FurtherEdits): void {
  const drawn = createPalette();
  const byInstance = { value: false };
  addHooks(material, {
    key: () => [material.miscMap?.channel, material.miscIsCoverage, further?.key()],
    editLast: (shader) => further?.edit(shader),
    editFirst(shader) {
      const { miscMap, miscIsCoverage: isCoverage } = material;
      Object.assign(shader.uniforms, uniformsOf(drawn), {
        byInstance,
        miscMap: liveUniform(() => material.miscMap),
        miscTransform: liveUniform(() => (material.miscMap ?? miscMap)?.matrix),
        selfIllumination: liveUniform(() => material.selfIllumination),
      });
      if ('emissive' in material) addGlow(shader);
      if (!miscMap) return;
      addLivery(shader, { channel: miscMap.channel, isCoverage, unpacking: further?.unpacking() });
      if (shader.instancing) addInstancePaint(shader);
    },
    beforeRender(renderer, _scene, _camera, geometry, object) {
      if (!material.miscMap) return;
      updateMask(material.miscMap, material);
      fillPalette(copyPalette(next, material), ownPaintOf(object));
      const isByInstance = hasInstancePaint(geometry);
      if (isByInstance === byInstance.value && areAlike(next, drawn)) return;
      copyPalette(drawn, next);
      byInstance.value = isByInstance;
      // three.js sends no uniforms between two objects of one material, unless it has to bind the program again.
      renderer.state.useProgram(null as never);
    },
  });
}

/** three.js updates only its own maps. A mask that is blurrier than the paint under it would leave pale edges. */
function updateMask(mask: Texture, { map }: Material & { map?: Texture | null }): void {
  if (mask.matrixAutoUpdate) mask.updateMatrix();
  if (map && mask.anisotropy < map.anisotropy) Object.assign(mask, { anisotropy: map.anisotropy, needsUpdate: true });
}

const areAlike = (one: Palette, other: Palette): boolean =>
  one.dirt === other.dirt && COLOURS.every((name) => one[name].equals(other[name]));
