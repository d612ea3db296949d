import {
  Group,
  Mesh,
  MeshBasicMaterial,
  NoBlending,
  OrthographicCamera,
  PlaneGeometry,
  Vector2,
  WebGLRenderTarget,
  type Camera,
  type Material,
  type WebGLRenderer,
} from 'three';
import type { Effect, Pass } from '../../core/effects/effect.ts';
import type { Tuning } from '../../core/effects/tuning.ts';
import type { LoadedEffect, SceneMaterial } from '../../core/protocol.ts';
import type { ModelView } from '../viewport/model-view.ts';
import { createPassMaterial, type EffectInputs } from './effect-material.ts';
import { texturesFor, type TextureSources } from './effect-textures.ts';

const SCREEN = new PlaneGeometry(2, 2);
const FACING_SCREEN = new OrthographicCamera(-1, 1, 1, -1, -1, 1);
/** After the sky and the grid. Effects that blend come after those that do not. */
const FIRST_ORDER = { opaque: 10, blended: 1000 };

/** A pass draws into one and later passes read the other, so a pass may read the target that it writes. */
interface TargetPair {
  drawn: WebGLRenderTarget;
  read: WebGLRenderTarget;
  scale: number;
}

/** One technique of an effect on one model: a copy of the model's meshes for each pass. */
export class EffectView extends Group {
  readonly materials: Material[] = [];
  /** Shared by all its materials, which inherit from it. */
  readonly inputs: EffectInputs = {};
  private readonly offscreen: { target: TargetPair; group: Group }[] = [];
  private readonly targets: Map<string, TargetPair>;
  private readonly copier = new Mesh(
    SCREEN,
    new MeshBasicMaterial({ blending: NoBlending, depthTest: false, transparent: true }),
  );

  constructor(
    effect: Effect,
    loaded: LoadedEffect,
    tuning: Tuning,
    view: ModelView,
    worn: SceneMaterial[],
    sources: TextureSources,
  ) {
    super();
    this.targets = new Map(
      effect.targets.map(({ name, scale }) => [
        name,
        { scale, drawn: new WebGLRenderTarget(), read: new WebGLRenderTarget(1, 1, { depthBuffer: false }) },
      ]),
    );
    // A target is drawn bottom row first, so a dialect whose v runs down gets it turned over.
    if (effect.conventions.hasVDown) this.copier.scale.y = -1;
    const rendered = Object.fromEntries(
      effect.parameters.flatMap((parameter) => {
        const target = parameter.kind === 'texture' && this.targets.get(parameter.target ?? '');
        return target ? [[parameter.name, target.read.texture]] : [];
      }),
    );
    const materialFor = (pass: Pass, own: SceneMaterial | undefined): Material => {
      const textures = { ...texturesFor(effect, loaded, own, sources), ...rendered };
      const { inputs } = this;
      const diffuseColour = [...(own && !own.maps.diffuse ? own.diffuse : [1, 1, 1]), 1];
      const material = createPassMaterial(effect, pass, {
        textures,
        get time() {
          return inputs.time;
        },
        get values() {
          return inputs.values;
        },
        get space() {
          return inputs.space;
        },
        get scene() {
          return { ...inputs.scene, diffuseColour };
        },
      });
      this.materials.push(material);
      return material;
    };

    const { passes } = effect.techniques.find(({ name }) => name === tuning.technique) ?? effect.techniques[0];
    passes.forEach((pass, number) => {
      if (tuning.passesOff?.includes(pass.name)) return;
      const meshes =
        pass.draws === 'screen'
          ? [new Mesh(SCREEN, materialFor(pass, worn.at(0)))]
          : view.copyMeshes((index) => materialFor(pass, worn[index]));
      const renderOrder = FIRST_ORDER[passes[0].state.blend ? 'blended' : 'opaque'] + number;
      const group = new Group().add(
        ...meshes.map((mesh) => Object.assign(mesh, { renderOrder, frustumCulled: false })),
      );
      const target = this.targets.get(pass.target ?? '');
      if (target) this.offscreen.push({ target, group: Object.assign(group, { visible: false }) });
      this.add(group);
    });
  }

  /** Draws the passes that have a render target. It must come before the picture, which reads them. */
  drawTargets(renderer: WebGLRenderer, camera: Camera): void {
    if (this.offscreen.length === 0) return;
    const size = renderer.getSize(new Vector2());
    this.updateWorldMatrix(true, true);
    renderer.setClearColor(0, 0);
    for (const { drawn, read, scale } of this.targets.values()) {
      for (const target of [drawn, read]) {
        target.setSize(Math.ceil(scale * size.x), Math.ceil(scale * size.y));
        renderer.setRenderTarget(target);
        renderer.clear();
      }
    }
    renderer.autoClear = false;
    for (const { target, group } of this.offscreen) {
      group.visible = true;
      renderer.setRenderTarget(target.drawn);
      renderer.render(group, camera);
      group.visible = false;
      this.copier.material.map = target.drawn.texture;
      renderer.setRenderTarget(target.read);
      renderer.render(this.copier, FACING_SCREEN);
    }
    renderer.autoClear = true;
    renderer.setRenderTarget(null);
  }

  /** Returns its materials, for the caller to dispose after the next frame. */
  retire(): Material[] {
    this.removeFromParent();
    for (const { drawn, read } of this.targets.values()) for (const target of [drawn, read]) target.dispose();
    return [...this.materials, this.copier.material];
  }
}
