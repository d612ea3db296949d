import {
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  type Camera,
  type Material,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { parametersOf } from '../../core/effects/dependencies.ts';
import { valueAt } from '../../core/effects/drivers.ts';
import { techniqueOf, WHITE, type Effect, type Pass, type Technique } from '../../core/effects/effect.ts';
import { samplerTypesOf } from '../../core/effects/texture-files.ts';
import type { Tuning } from '../../core/effects/tuning.ts';
import type { LoadedEffect, LoadedMaterial } from '../../core/protocol.ts';
import type { ModelView } from '../model-view.ts';
import { createPassMaterial, type EffectInputs } from './effect-material.ts';
import { texturesFor, type TextureSources } from './effect-textures.ts';
import { RenderTargets } from './render-targets.ts';
import { TexelRows } from './texel-rows.ts';
import { createClearMaterial, FAR_SCREEN, SCREEN } from './screen.ts';

/** After the sky and the grid. Effects that blend come after those that do not. */
const FIRST_ORDER = { opaque: 10, blended: 1000 };

export type Meshes = Pick<ModelView, 'copyMeshes'>;

/** One technique of an effect on one model: a copy of the model's meshes for each pass. */
export class EffectView extends Group {
  readonly materials: Material[] = [];
  /** All its materials read it at every draw. */
  readonly inputs: EffectInputs = {};
  readonly isPostProcess: boolean;
  /** The passes that are not drawn along with the rest of the scene. */
  private readonly apart: { pass: Pass; group: Group }[] = [];
  private readonly targets: RenderTargets;
  private readonly rows: TexelRows;
  /** The materials that it draws, where it does not draw all. */
  private readonly drawn?: Set<string | undefined>;
  /** With the model in one colour, for the scene to be cut to its shape. */
  private readonly sprite?: Technique['sprite'] & { group: Group; plain: MeshBasicMaterial };

  constructor(
    effect: Effect,
    loaded: LoadedEffect,
    tuning: Tuning,
    view: Meshes,
    modelMaterials: LoadedMaterial[],
    sources: TextureSources,
  ) {
    super();
    const technique = techniqueOf(effect, tuning.technique);
    const { passes, isPostProcess = false, sprite } = technique;
    const { inputs } = this;
    const targets = (this.targets = new RenderTargets(effect));
    this.isPostProcess = isPostProcess;
    const isOn = ({ name }: Pass): boolean => !tuning.passesOff?.includes(name);
    if (passes.some(({ material }) => material !== undefined))
      this.drawn = new Set(passes.filter(isOn).map(({ material }) => material));
    const isChosen = (name: string): boolean => loaded.textures.some((each) => each.name === name && each.isChosen);
    const fromTargets = Object.fromEntries(Object.entries(targets.textures).filter(([name]) => !isChosen(name)));
    const hasImage = (name: string): boolean => loaded.textures.some((each) => each.name === name && each.image);
    const open = [...samplerTypesOf(effect)].flatMap(([name, type]) =>
      type === 'sampler2D' && !hasImage(name) ? name : [],
    );
    const rows = (this.rows = new TexelRows(open));
    const materialFor = (pass: Pass, own: LoadedMaterial | undefined): Material => {
      const texturesAt = texturesFor({ ...effect, parameters: parametersOf(pass, effect) }, loaded, own, sources);
      const diffuseColour = [...(own && !own.maps.diffuse ? own.diffuse : [1, 1, 1]), 1];
      const material = createPassMaterial(effect, pass, () => ({
        ...inputs,
        textures: { ...texturesAt(inputs.time ?? 0), ...fromTargets, ...rows.texturesIn(inputs.values) },
        scene: { ...inputs.scene, diffuseColour },
      }));
      if (isPostProcess && pass.draws === 'screen') material.depthTest = false;
      this.materials.push(material);
      return material;
    };

    passes.forEach((pass, number) => {
      if (!isOn(pass)) return;
      const group = new Group();
      const first = passes.find(({ material }) => material === pass.material);
      const order = FIRST_ORDER[first?.state.blend ? 'blended' : 'opaque'] + number;
      const add = (mesh: Mesh, renderOrder = order): void =>
        void group.add(Object.assign(mesh, { renderOrder, frustumCulled: false }));
      if (pass.clear) {
        const material = createClearMaterial(pass);
        this.materials.push(material);
        add(new Mesh(SCREEN, material), order - 0.5);
      }
      if (pass.draws === 'screen')
        add(new Mesh(pass.isFar ? FAR_SCREEN : SCREEN, materialFor(pass, modelMaterials.at(0))));
      else
        for (const mesh of view.copyMeshes((index) => materialFor(pass, modelMaterials[index]), pass.material))
          add(mesh);
      group.visible = !isPostProcess && !targets.has(pass.target);
      if (!group.visible) this.apart.push({ pass, group });
      this.add(group);
    });
    if (!sprite) return;
    const plain = new MeshBasicMaterial({ side: DoubleSide, toneMapped: false });
    const group = Object.assign(new Group(), { visible: false });
    for (const mesh of view.copyMeshes(() => plain)) group.add(Object.assign(mesh, { frustumCulled: false }));
    this.materials.push(plain);
    this.add(group);
    this.sprite = { ...sprite, group, plain };
  }

  /** Whether it takes the place of the ship shader on this material. */
  covers(material: string): boolean {
    return !this.isPostProcess && (this.drawn?.has(material) ?? true);
  }

  /** A post-process draws all its passes here, after the picture. Any other draws its render targets, before it. */
  drawApart(renderer: WebGLRenderer, camera: Camera, picture: WebGLRenderTarget | null = null): void {
    if (this.apart.length === 0) return;
    this.updateWorldMatrix(true, true);
    const { autoClear } = renderer;
    renderer.autoClear = false;
    this.targets.reset(renderer, this.isPostProcess, picture);
    const draw = (group: Group): void => {
      group.visible = true;
      renderer.render(group, camera);
      group.visible = false;
    };
    const { sprite, inputs } = this;
    const numbersOf = (name = ''): number[] => valueAt(inputs.values?.[name] ?? [0], inputs.time ?? 0);
    if (sprite && numbersOf(sprite.isOn)[0] >= 1) {
      const [red = 0, green = 0, blue = 0] = numbersOf(sprite.colour);
      const isKeyed = red + green + blue > 0;
      sprite.plain.color.fromArray(isKeyed ? [red, green, blue] : WHITE);
      this.targets.cutOut(renderer, () => draw(sprite.group), !isKeyed);
    }
    for (const { pass, group } of this.apart) this.targets.drawInto(renderer, pass.target, picture, () => draw(group));
    renderer.autoClear = autoClear;
    renderer.setRenderTarget(picture);
  }

  /** Returns its materials, for the caller to dispose after the next frame. */
  retire(): Material[] {
    this.removeFromParent();
    this.rows.dispose();
    return [...this.materials, this.targets.retire()];
  }
}
