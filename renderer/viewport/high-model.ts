import { Group, Vector3, type Material } from 'three';
import type { Model } from '../../core/model/model.ts';
import type { LoadedMaterial } from '../../core/protocol.ts';
import type { FetchedContent } from './content.ts';
import { SceneObject } from './scene-object.ts';

/** The high model, which can stand in for the open one. Both stay on the GPU, so that flipping is instant. */
export class HighModel extends Group {
  object?: SceneObject;
  private materials: LoadedMaterial[] = [];
  /** Each model counts from an origin of its own. */
  private readonly offset = new Vector3();

  /** Returns the materials that it is done with. */
  take({ high, blobs }: FetchedContent, low: Model | undefined): Material[] {
    const [before, bytes] = [this.object, blobs.get(high?.geometry ?? '')];
    this.materials = high?.materials ?? [];
    if (high?.geometry !== before?.key) this.object = high && bytes && new SceneObject(high.geometry, bytes);
    if (this.object) this.add(this.object);
    this.offset.set(...(this.object?.view.model.origin ?? [0, 0, 0])).sub(new Vector3(...(low?.origin ?? [])));
    return before && before !== this.object ? before.retire() : [];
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
    high.position.addVectors(low.position, this.offset);
    return objects.with(0, high);
  }
}
