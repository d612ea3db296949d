import type { AssetNode, Warn } from '../../asset/asset.ts';
import { sceneBudget } from '../../asset/budget.ts';
import { sampleMotion, sampleTimes, sampleWeights, type Span } from '../../asset/sample-motion.ts';
import { groupBy } from '../../group-by.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { type Track } from '../../model/clip.ts';
import type { Placing } from './keyframer.ts';
import { Meshes, meshOf } from './meshes.ts';
import { aimed, motionOf, type Motion } from './motion.ts';
import type { NamedObject } from './objects.ts';

const NO_KEYS: Placing['keys'] = { translation: [], rotation: [], scale: [], roll: [] };
const UNKEYED = { id: -1, parentId: -1, pivot: [], keys: NO_KEYS, morphKeys: [] };

const keyOf = (kind: Placing['kind'], object: string): string => `${kind} ${object}`;

/** The keyframer's tree, and then the objects that it does not place, all under one root. */
export class NodeTree {
  readonly nodes: AssetNode[];
  readonly tracks: Track[] = [];
  private readonly objects = new Map<Placing, NamedObject | undefined>();
  private readonly parents = new Map<Placing, Placing | undefined>();
  private readonly withChildren: Set<Placing | undefined>;
  private readonly alike: Map<string, Placing[]>;
  /** Undefined while a placing waits for its parent or its target. */
  private readonly made = new Map<Placing, { node: number; motion: Motion } | undefined>();
  private readonly meshes: Meshes;
  private readonly spend = sceneBudget();
  private readonly span: Span;

  constructor(root: AssetNode, objects: NamedObject[], placings: Placing[], warn: Warn) {
    this.nodes = [root];
    const namesakes = groupBy(objects, ({ kind, name }) => keyOf(kind, name));
    this.alike = groupBy(placings, ({ kind, object }) => keyOf(kind, object));
    // Names are cut to ten letters, so objects may share one. Each is placed once before any is repeated.
    for (const [key, own] of this.alike)
      own.forEach((placing, at) => this.objects.set(placing, namesakes.get(key)?.at(at) ?? namesakes.get(key)?.[0]));
    this.meshes = new Meshes((name) => namesakes.get(keyOf('mesh', name))?.[0], warn);
    this.findParents(placings);
    this.withChildren = new Set(this.parents.values());
    const starts = placings.flatMap(({ keys }) =>
      Object.values(keys).flatMap((own) => (own.length > 1 ? own[0].time : [])),
    );
    this.span = { start: starts.reduce((least, time) => Math.min(least, time), 0), end: Infinity };

    for (const placing of placings) this.add(placing, 0);
    const placed = new Set(this.objects.values());
    for (const object of objects) if (!placed.has(object)) this.addUnplaced(object);
  }

  /** An id means the latest placing with it, or else a later one: Blender lists its empties last. */
  private findParents(placings: Placing[]): void {
    const withId = new Map(placings.toReversed().map((placing) => [placing.id, placing]));
    for (const placing of placings) {
      this.parents.set(placing, placing.parentId === 0xffff ? undefined : withId.get(placing.parentId));
      withId.set(placing.id, placing);
    }
  }

  private addUnplaced(object: NamedObject): void {
    const { name, kind, mesh, isHidden } = object;
    if (mesh) {
      this.nodes.push({ name, parent: 0, mesh: meshOf(name, mesh, mesh.positions), isHidden });
      return;
    }
    const placing = { ...UNKEYED, kind, object: name, name, isHidden };
    this.objects.set(placing, object);
    this.add(placing, 0);
  }

  private add(placing: Placing | undefined, depth: number): { node: number; motion: Motion } | undefined {
    if (!placing || this.made.has(placing)) return placing && this.made.get(placing);
    enforceLimit(LIMITS.nesting, depth);
    this.made.set(placing, undefined);
    const [object, parent] = [this.objects.get(placing), this.add(this.parents.get(placing), depth + 1)];
    let motion = motionOf(placing, object?.position, parent?.motion);
    if (object?.aim) {
      const target = this.add(this.alike.get(keyOf('target', placing.object))?.[0], depth + 1);
      motion = aimed(motion, placing, object.aim, target?.motion);
    }
    const name = placing.kind === 'target' ? `${placing.name}.Target` : placing.name;
    const transform = motion.poseAt(this.span.start);
    const node = this.nodes.push({ name, parent: parent?.node ?? 0, transform }) - 1;
    if (motion.curves.length > 0) {
      const times = sampleTimes(motion.curves, this.span);
      this.tracks.push(...sampleMotion(node, times, (time) => motion.poseAt(this.span.start + time)));
    }
    if (object) this.show(object, placing, node);
    return this.made.set(placing, { node, motion }).get(placing);
  }

  private show(object: NamedObject, placing: Placing, own: number): void {
    const { nodes, span } = this;
    const isHidden = object.isHidden || placing.isHidden;
    // Here, the children of a hidden object are drawn.
    const node = isHidden && this.withChildren.has(placing) ? nodes.push({ name: placing.name, parent: own }) - 1 : own;
    this.spend(object.mesh?.surfaces ?? []);
    const { mesh, weights } = (object.mesh && this.meshes.place(object.mesh, placing)) ?? {};
    const { camera, light } = object;
    Object.assign(nodes[node], { mesh, camera, light, isHidden, morphWeights: weights?.at(span.start) });
    if (weights && weights.times.length > 1)
      this.tracks.push(sampleWeights(node, sampleTimes([weights], span), (time) => weights.at(span.start + time)));
  }
}
