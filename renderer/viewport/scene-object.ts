import { Group, type Material, type WebGLRenderer } from 'three';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Effect } from '../../core/effects/effect.ts';
import type { Tuning } from '../../core/effects/tuning.ts';
import type { LoadedEffect, LoadedMaterial } from '../../core/protocol.ts';
import type { TextureSources } from '../../runtime/effects/effect-textures.ts';
import { EffectView } from '../../runtime/effects/effect-view.ts';
import { refusalsOf } from '../../runtime/effects/link-check.ts';
import { Inspection } from './inspection.ts';
import { ModelView } from '../../runtime/model-view.ts';
import { createShipMaterial, type MaterialSources } from '../../runtime/ship/ship-material.ts';
import type { Blobs } from '../../runtime/textures.ts';

export type MaterialContext = TextureSources & MaterialSources;

/** One object of the scene: a model, in its own materials or in an effect. */
export class SceneObject extends Group {
  readonly view: ModelView;
  readonly inspection: Inspection;
  /** The last one that the GPU accepted, and what it had against a newer one. */
  effect?: { definition: Effect; loaded: LoadedEffect };
  refusals: Diagnostic[] = [];
  effectView?: EffectView;
  materials: LoadedMaterial[] = [];
  private offeredKey?: string;

  /** It keeps the effect of the object that it replaces, so a reloaded model does not lose the last good one. */
  constructor(key: string, bytes: Uint8Array, replaced?: SceneObject) {
    super();
    this.view = new ModelView(key, bytes);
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

  /** `isProbed` is for the one object that the pixel probe describes. Returns the materials that it had before. */
  buildMaterials(materials: LoadedMaterial[], tuning: Tuning, isProbed: boolean, context: MaterialContext): Material[] {
    const before = [...this.view.materials, ...(this.effectView?.retire() ?? [])];
    this.materials = materials;
    this.view.buildMaterials(materials, context.settings.uvSet, (material, number) =>
      createShipMaterial(material, isProbed ? number : -1, context),
    );
    this.effectView =
      this.effect && new EffectView(this.effect.definition, this.effect.loaded, tuning, this.view, materials, context);
    if (this.effectView) this.add(this.effectView);
    return before;
  }

  /** An effect takes the place of the final view alone. A post-process needs that drawn first. */
  showEffect(isShown: boolean): void {
    this.view.hideMaterials((material) => isShown && (this.effectView?.covers(material) ?? false));
    if (this.effectView) this.effectView.visible = isShown;
  }

  retire(): Material[] {
    this.removeFromParent().view.disposeGeometry();
    this.inspection.dispose();
    return [...this.view.materials, ...(this.effectView?.retire() ?? [])];
  }
}
