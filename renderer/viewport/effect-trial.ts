import {
  Color,
  DataTexture,
  Group,
  MeshBasicMaterial,
  PerspectiveCamera,
  WebGLRenderTarget,
  type Material,
  type Sphere,
  type WebGLRenderer,
} from 'three';
import { pixelsOf, type TrialPictures } from '../../core/effects/guessing/judge.ts';
import type { Values } from '../../core/effects/guessing/search.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { DEFAULT_SETTINGS } from '../../core/recipe/settings.ts';
import type { EffectView, Meshes } from '../../runtime/effects/effect-view.ts';
import { paint } from '../../runtime/patterns.ts';
import { FRAMED_DISTANCE } from './camera-rig.ts';
import { effectInputsFor } from './effect-inputs.ts';

/** When a trial is drawn, and how large. */
export interface Moment {
  time: number;
  /** In pixels. */
  side?: number;
}

const SIDE = 64;
/** No shader is likely to write just this, and both light and shade show on it. */
const BACKDROP = [61, 83, 107];
const MARGIN = [64, 64, 64];
const PATCHES = [
  [250, 250, 245],
  [200, 60, 40],
  [25, 25, 30],
  [70, 170, 80],
  [128, 128, 128],
  [50, 90, 210],
  [235, 200, 70],
];

/**
 * For a post-process: light, dark and coloured patches, with a fine grain that the least blur changes. They have a
 * plain margin, as a model has, so that a lookup which runs off the picture shows as little as it would there.
 */
function sceneTexelAt(x: number, y: number, side: number): number[] {
  const [column, row] = [x, y].map((along) => Math.floor((6.5 * along) / side - 0.75));
  if ([column, row].some((patch) => patch < 0 || patch > 4)) return MARGIN;
  return PATCHES[(column + 3 * row) % PATCHES.length].map((level) => ((x + 2 * y) % 3 === 0 ? 0.75 * level : level));
}

/** Draws an effect small and aside, with a camera and a light of its own, so that the result depends on the files alone. */
export class EffectTrial {
  private readonly space = new Group();
  private readonly target = new WebGLRenderTarget(SIDE, SIDE, { stencilBuffer: true });
  private readonly backdrops = new Map<number, DataTexture>();
  private readonly plain = new MeshBasicMaterial();

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly effect: EffectView,
    private readonly sphere: Sphere,
  ) {
    this.space.add(effect).scale.setScalar(1 / sphere.radius);
    this.space.position.copy(sphere.center).divideScalar(-sphere.radius);
    this.space.updateMatrixWorld(true);
  }

  draw(values: Values, moment: Moment): TrialPictures {
    const { renderer, effect, space, target } = this;
    const framing = { space: space.matrix, framedRadii: FRAMED_DISTANCE };
    const inputs = effectInputsFor(0, this.sphere, { ...DEFAULT_SETTINGS, time: moment.time }, framing);
    Object.assign(effect.inputs, inputs, { values });
    return this.picture(moment, (camera) => {
      if (!effect.isPostProcess) effect.drawApart(renderer, camera, target);
      renderer.render(space, camera);
      if (effect.isPostProcess) effect.drawApart(renderer, camera, target);
    });
  }

  /** The pixels that the model covers. */
  outlineOf(meshes: Meshes, moment: Moment): Set<number> {
    const copies = meshes.copyMeshes(() => this.plain);
    const group = this.space.clone(false);
    for (const mesh of copies) group.add(Object.assign(mesh, { frustumCulled: false }));
    const { drawn } = this.picture(moment, (camera) => this.renderer.render(group, camera));
    return new Set(pixelsOf(drawn).filter((pixel) => drawn[4 * pixel] === 255));
  }

  /** Returns its materials, for the caller to dispose once the picture's own have taken over their programs. */
  retire(): Material[] {
    for (const each of [this.target, ...this.backdrops.values()]) each.dispose();
    return [...this.effect.retire(), this.plain];
  }

  private picture({ side = SIDE }: Moment, draw: (camera: PerspectiveCamera) => void): TrialPictures {
    const { renderer, target } = this;
    const camera = new PerspectiveCamera(33, 1, 0.13, FRAMED_DISTANCE + 8);
    camera.position.setScalar(1).setLength(FRAMED_DISTANCE);
    camera.lookAt(0, 0, 0);
    const backdrop = this.backdropOf(side);
    const [{ autoClear }, colour, alpha] = [renderer, renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    const drawn = new Uint8Array(4 * side * side);
    renderer.autoClear = false;
    target.setSize(side, side);
    renderer.setRenderTarget(target);
    renderer.clear();
    renderer.copyTextureToTexture(backdrop, target.texture);
    draw(camera);
    renderer.readRenderTargetPixels(target, 0, 0, side, side, drawn);
    renderer.setRenderTarget(null);
    renderer.setClearColor(colour, alpha);
    renderer.autoClear = autoClear;
    return { drawn, before: backdrop.image.data as Uint8Array };
  }

  private backdropOf(side: number): DataTexture {
    const texelAt = (x: number, y: number): number[] =>
      this.effect.isPostProcess ? sceneTexelAt(x, y, side) : BACKDROP;
    const create = (): DataTexture => new DataTexture(paint({ name: '', size: [side, side], texelAt }), side, side);
    return getOrInsert(this.backdrops, side, create);
  }
}
