import { Group, type Material } from 'three';
import { atRest } from '../../core/animation/pose-mesh.ts';
import { placeLike } from '../../core/bake/place-high.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import type { Model } from '../../core/model/model.ts';
import type { LoadedMaterial } from '../../core/protocol.ts';
import type { FetchedContent } from './content.ts';
import { SceneObject } from './scene-object.ts';

const asBaked = (model: Model): Model => ({ ...atRest(withoutCopies(model)), clips: undefined });

/** The high model, which can stand in for the open one. Both stay on the GPU, so that flipping is instant. */
export class HighModel extends Group {
  object?: SceneObject;
  private materials: LoadedMaterial[] = [];

  /** It is placed as the bake places it. Returns the materials that it is done with. */
  take({ model, high, blobs }: FetchedContent, low: Model | undefined): Material[] {
    const [before, bytes] = [this.object, blobs.get(high?.geometry ?? '')];
    const key = JSON.stringify([high?.geometry, model?.summary.bounds]);
    this.materials = high?.materials ?? [];
    if (key === before?.key) return [];
    this.object = low && bytes && new SceneObject(key, placeLike(asBaked(low), asBaked(viewBin(bytes))).model);
    if (this.object) this.add(this.object);
    return before?.retire() ?? [];
  }

  /** Returns those that it had before. */
  buildMaterials(context: Parameters<SceneObject['buildMaterials']>[3]): Material[] {
    return this.object?.buildMaterials(this.materials, {}, false, context) ?? [];
  }

  /** Hides itself or the first of the objects, and gives those that are left to draw. */
  standIn(objects: SceneObject[], isWanted: boolean): SceneObject[] {
    const [low, high] = [objects.at(0), isWanted ? this.object : undefined];
    this.visible = high !== undefined;
    if (low) low.visible = !high;
    if (!low || !high) return objects;
    high.position.copy(low.position);
    return objects.with(0, high);
  }
}
