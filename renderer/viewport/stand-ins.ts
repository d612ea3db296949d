import { Group, Vector3 } from 'three';
import { atRest } from '../../core/animation/pose-mesh.ts';
import { placeLike } from '../../core/bake/place-high.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import { hiddenOf } from '../../core/model/hidden.ts';
import { levelName } from '../../core/model/levels.ts';
import type { Model } from '../../core/model/model.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import type { KeptPrograms } from '../../runtime/materials/kept-programs.ts';
import type { ModelView } from '../../runtime/model-view.ts';
import type { MaterialSources } from '../../runtime/ship/ship-material.ts';
import type { FetchedContent } from './content.ts';
import { nodeKeysOf } from './node-keys.ts';
import { SceneObject } from './scene-object.ts';

const asBaked = (model: Model): Model => ({ ...atRest(withoutCopies(model)), clips: undefined });

/** A level that this export lacks gives way to its last. */
const levelOf = <Level>(levels: Level[], { level }: Settings): Level | undefined => levels.at(level) ?? levels.at(-1);

const showsExport = ({ view, showsSource }: Settings): boolean => view === 'optimized' && !showsSource;

/**
 * What can be drawn in the open model's place: its high model, and its export. All stay on the GPU, so that
 * flipping is instant, and the camera, the lights and the framing stay those of the open model.
 */
export class StandIns extends Group {
  high?: SceneObject;
  /** Of the export. */
  levels: SceneObject[] = [];

  constructor(private readonly programs: KeptPrograms) {
    super();
  }

  get objects(): SceneObject[] {
    return [this.high ?? [], this.levels].flat();
  }

  /** The high model is placed as the bake places it. */
  take({ model, high, optimized, blobs }: FetchedContent, open: Model | undefined): void {
    const before = this.objects;
    const create = (key: string, from: Model): SceneObject => new SceneObject(key, from, this.programs);
    const highBytes = blobs.get(high?.geometry ?? '');
    const highKey = JSON.stringify([high?.geometry, model?.summary.bounds]);
    if (highKey !== this.high?.key)
      this.high = open && highBytes && create(highKey, placeLike(asBaked(open), asBaked(viewBin(highBytes))).model);
    this.levels = (optimized?.levels ?? []).map(({ geometry }, at) =>
      this.levels.at(at)?.key === geometry
        ? this.levels[at]
        : create(geometry, viewBin(blobs.get(geometry) ?? new Uint8Array())),
    );
    for (const object of this.objects) this.add(object);
    for (const object of before) if (!this.objects.includes(object)) object.retire();
  }

  buildMaterials({ high, optimized }: FetchedContent, sources: MaterialSources): void {
    this.high?.buildMaterials(high?.materials ?? [], {}, false, sources);
    this.levels.forEach((level, at) => level.buildMaterials(optimized?.levels[at].materials ?? [], {}, true, sources));
  }

  /** What is hidden of the open model is hidden of its export. That has other numbers, so names are matched. */
  showOnly({ model: source, isShown }: ModelView): void {
    for (const { view } of this.levels) {
      const { nodes, materials } = view.model;
      const names = source.nodes.map(({ name }) => name);
      const keys = [names.map((name) => levelName(name, 0)), names].map(nodeKeysOf);
      const sourceNodes = new Map(keys.flatMap((each) => each.map((key, node) => [key, node] as const)));
      const nodeOf = nodeKeysOf(nodes.map(({ name }) => name)).map((key) => sourceNodes.get(key));
      const sourceMaterials = new Map(source.materials.map(({ name }, number) => [name, number]));
      const hidden = hiddenOf(nodes);
      view.showOnly((part) => {
        const [node, material] = [nodeOf[part.node], sourceMaterials.get(materials[part.material].name)];
        return node === undefined ? !hidden[part.node] : isShown({ node, material: material ?? 0 });
      });
    }
  }

  /** The one that the settings ask for, if it is there. */
  chosenBy(settings: Settings): SceneObject | undefined {
    return (
      (settings.showsHigh ? this.high : undefined) ??
      (showsExport(settings) ? levelOf(this.levels, settings) : undefined)
    );
  }

  /** Leaves only the one that is drawn visible. */
  arrange(open: SceneObject, drawn: SceneObject): void {
    for (const object of [open, ...this.objects]) object.visible = object === drawn;
    this.high?.position.copy(open.position);
    // A model that lies far out counts from an origin, which each file's reader picks for itself.
    const originOf = ({ view }: SceneObject): Vector3 => new Vector3(...(view.model.origin ?? []));
    for (const level of this.levels) level.position.copy(open.position).add(originOf(level).sub(originOf(open)));
  }
}
