import { Group, MeshPhysicalMaterial, MeshStandardMaterial, type WebGLRenderer } from 'three';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Effect } from '../../core/effects/effect.ts';
import type { Tuning } from '../../core/effects/tuning.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import type { Model } from '../../core/model/model.ts';
import type { LoadedEffect, LoadedMaterial } from '../../core/protocol.ts';
import { EffectView } from '../../runtime/effects/effect-view.ts';
import { refusalsOf } from '../../runtime/effects/link-check.ts';
import type { KeptPrograms } from '../../runtime/materials/kept-programs.ts';
import { Guesser } from './effect-guess.ts';
import { Inspection } from './inspection.ts';
import { ModelView } from '../../runtime/model-view.ts';
import { createPbrMaterial } from '../../runtime/materials/pbr-material.ts';
import { createShipMaterial, type MaterialSources } from '../../runtime/ship/ship-material.ts';
import type { Blobs } from '../../runtime/textures.ts';

/** One object of the scene: a model, in its own materials or in an effect. */
export class SceneObject extends Group {
  view: ModelView;
  inspection: Inspection;
  /** The last one that the GPU accepted, and what it had against a newer one. */
  effect?: { definition: Effect; loaded: LoadedEffect };
  refusals: Diagnostic[] = [];
  effectView?: EffectView;
  readonly guesser = new Guesser();
  materials: LoadedMaterial[] = [];
  needsEnvironment = false;
  /** Some material shows the rest of the picture through it. */
  refracts = false;
  private offeredKey?: string;
  private isExpanded = false;

  /** It keeps the effect of the object that it replaces, so a reloaded model does not lose the last good one. */
  constructor(
    readonly key: string,
    private readonly model: Model,
    private readonly programs: KeptPrograms,
    replaced?: SceneObject,
  ) {
    super();
    this.view = new ModelView(this.model);
    this.inspection = new Inspection(this.view);
    [this.effect, this.refusals, this.offeredKey] = [replaced?.effect, replaced?.refusals ?? [], replaced?.offeredKey];
    this.add(this.view);
  }

  offerEffect(loaded: LoadedEffect | undefined, blobs: Blobs, renderer: WebGLRenderer): void {
    if (loaded?.key !== this.offeredKey) {
      this.offeredKey = loaded?.key;
      const definition = loaded && (JSON.parse(new TextDecoder().decode(blobs.get(loaded.key))) as Effect);
      this.refusals = definition ? refusalsOf(renderer.getContext(), definition, loaded.file) : [];
      if (this.refusals.length === 0) this.effect = definition && { definition, loaded };
    }
    if (loaded && this.effect) this.effect.loaded = loaded;
  }

  /**
   * An effect's shaders know nothing of instances, and T-junctions are found between copies too. So copies have vertices
   * of their own for as long as either is on show.
   */
  expandIfNeeded(hasJunctions: boolean): void {
    const passes = this.effect?.definition.techniques.flatMap((technique) => technique.passes) ?? [];
    const isExpanded = hasJunctions || passes.some(({ draws }) => draws !== 'screen');
    if (isExpanded === this.isExpanded || !this.model.copies) return;
    const { isShown } = this.view;
    this.retireView();
    this.isExpanded = isExpanded;
    this.view = new ModelView(isExpanded ? withoutCopies(this.model) : this.model);
    this.view.showOnly(isShown);
    this.inspection = new Inspection(this.view);
    this.add(this.view);
  }

  /** `isProbed` is for the one object that the pixel probe describes. */
  buildMaterials(materials: LoadedMaterial[], tuning: Tuning, isProbed: boolean, sources: MaterialSources): void {
    this.programs.retire([...this.view.materials, ...(this.effectView?.retire() ?? [])]);
    this.materials = materials;
    this.view.buildMaterials(materials, sources.settings.uvSet, (material, number, drawing) => {
      const inspected = createShipMaterial(material, isProbed ? number : -1, sources, drawing);
      const isPbr = material.pbr && drawing.primitive === 'triangles';
      return { inspected, lit: isPbr ? createPbrMaterial(material, sources, drawing) : inspected };
    });
    this.needsEnvironment = this.view.materials.some((each) => each instanceof MeshStandardMaterial);
    this.refracts = this.view.materials.some((each) => each instanceof MeshPhysicalMaterial && each.transmission > 0);
    const { effect, model, view } = this;
    this.effectView = effect && new EffectView(effect.definition, effect.loaded, tuning, view, materials, sources);
    if (this.effectView) this.add(this.effectView);
    this.guesser.update(effect && { ...effect, tuning, model, view, materials }, sources);
  }

  /** An effect takes the place of the final view alone. A post-process needs that drawn first. */
  showEffect(isShown: boolean): void {
    this.view.hideMaterials((material) => isShown && (this.effectView?.covers(material) ?? false));
    if (this.effectView) this.effectView.visible = isShown;
  }

  retire(): void {
    this.removeFromParent();
    this.retireView();
    this.programs.retire(this.effectView?.retire() ?? []);
  }

  private retireView(): void {
    this.view.removeFromParent().disposeGeometry();
    this.inspection.dispose();
    this.programs.retire(this.view.materials);
  }
}
