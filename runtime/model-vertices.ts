import { BufferAttribute, DynamicDrawUsage, type Sphere } from 'three';
import { canMove, MeshPoser } from '../core/animation/pose-mesh.ts';
import { poseNodes, type PosedNodes } from '../core/animation/pose-nodes.ts';
import type { Clip } from '../core/model/clip.ts';
import type { Model, Part } from '../core/model/model.ts';
import { indicesOf, triangleCountOf } from '../core/model/parts.ts';
import { attributesOfLoose, attributesOfMesh, standInsFor } from './batches/attributes.ts';
import type { Attributes, Visibility } from './batches/batch.ts';
import { matrixAt, type Place } from './batches/instance-batch.ts';
import type { Repeat } from './batches/plan-batches.ts';
import { pointAttributesOf } from './batches/points.ts';
import { ownPlaceOf, sharedPlacesOf, withSharedPartsPinned } from './batches/sharing.ts';
import { coarseTimesOf, fineTimesOf } from './clip-times.ts';
import { cloudOf, positionsOf, reachOf, sphereAround, unmoved, type PlacedCloud, type Reach } from './reach.ts';

/** Posing a node takes about as long as posing this many vertices. */
const NODE_COST = 30;

/** A model's vertex buffers and the places of its instances. It poses them, and measures how far they reach. */
export class ModelVertices {
  readonly attributes: Attributes;
  readonly index: BufferAttribute;
  readonly uvSets: BufferAttribute[];
  /** By each node that has copies. */
  readonly places: Map<number, Place[]>;
  readonly singleParts: Part[];
  readonly repeats: Repeat[];
  /** Of the whole model, in no clip. */
  readonly rest: Reach;
  /** Around the model as it is posed now, in model units. */
  sphere: Sphere;
  private readonly poser?: MeshPoser;
  private posedAs?: [Clip | undefined, number];

  /** The model's only copies must be those that are drawn as instances. */
  constructor(private readonly model: Model) {
    const places = (this.places = sharedPlacesOf(model));
    this.singleParts = model.parts.filter(({ node }) => !places.has(node));
    const hasMovingVertices = canMove(model) && (this.singleParts.length > 0 || model.mesh.morphs);
    this.poser = hasMovingVertices ? new MeshPoser(withSharedPartsPinned(model, places.keys())) : undefined;
    const mesh = { ...model.mesh, ...this.poser?.pose(undefined, 0) };
    const standIns = standInsFor([...places.values()].reduce((most, { length }) => Math.max(most, length), 1));
    this.uvSets = mesh.uvSets.map((uvs) => new BufferAttribute(uvs, 2));
    this.index = new BufferAttribute(mesh.indices, 1);
    this.attributes = attributesOfMesh(mesh, this.uvSets, standIns);
    if (this.poser) for (const attribute of this.posedAttributes) attribute.setUsage(DynamicDrawUsage);

    this.repeats = this.createRepeats(standIns);
    this.rest = reachOf(this.cloudsOf([]));
    this.sphere = this.rest.sphere;
    for (const { shape, places, loose } of this.repeats)
      if (loose?.kind === 'points')
        Object.assign(shape.attributes, pointAttributesOf(loose, shape.cloud, this.sphere.radius, places.length));
  }

  /** As they are posed now. Those of a node that has copies stay where they are stored. */
  get positions(): BufferAttribute {
    return this.attributes.position;
  }

  /** Triangles, lines and points, with every copy. */
  get primitiveCount(): number {
    const corners = { triangles: 3, lines: 2, points: 1 };
    return this.repeats.reduce(
      (sum, { shape: { index, attributes, primitive }, places }) =>
        sum + (places.length * (index ?? attributes.position).count) / corners[primitive],
      triangleCountOf(this.singleParts),
    );
  }

  get allParts(): Parameters<Visibility>[0][] {
    return [
      ...this.singleParts,
      ...this.repeats.flatMap(({ shape: { material }, places }) => places.map(({ node }) => ({ node, material }))),
    ];
  }

  /** Zeros stand in for a set that the model lacks. */
  uvsOf(set = Infinity): BufferAttribute {
    return this.uvSets.at(set) ?? this.attributes.uv_none;
  }

  /** Gives what moves the instances, or nothing if all stays as it was. */
  pose(clip: Clip | undefined, time: number): PosedNodes['moves'] | undefined {
    if (!canMove(this.model) || (this.posedAs?.[0] === clip && this.posedAs?.[1] === time)) return undefined;
    this.posedAs = [clip, time];
    const moves = this.moveTo(clip, time);
    this.sphere = sphereAround(this.cloudsOf(moves));
    if (this.poser) for (const attribute of this.posedAttributes) attribute.needsUpdate = true;
    return moves;
  }

  /** Of what is on show, or of all if nothing is, wherever the clip takes it. */
  reachOf(clip: Clip | undefined, isShown: Visibility): Reach {
    if (!clip && !this.poser && !this.measuredParts(isShown)) return { ...this.rest, sphere: this.rest.sphere.clone() };
    return reachOf(this.cloudsAt(clip, clip ? coarseTimesOf(clip) : [0], isShown));
  }

  /** The same between the moments that `reachOf` measures. `time` is the one on show. */
  cloudsBetween(clip: Clip, time: number, isShown: Visibility): PlacedCloud[] {
    const cost = this.positions.count + NODE_COST * this.model.nodes.length;
    return this.cloudsAt(clip, fineTimesOf(clip, cost, time), isShown);
  }

  /** None is empty. */
  cloudsAt(clip: Clip | undefined, times: number[], isShown: Visibility): PlacedCloud[] {
    const isMeasured = this.measuredParts(isShown) ?? ((): boolean => true);
    this.posedAs = undefined;
    const clouds = times.flatMap((time) => this.cloudsOf(this.moveTo(clip, time), isMeasured));
    return clouds.filter(({ cloud }) => cloud.positions.length > 0);
  }

  private get posedAttributes(): BufferAttribute[] {
    return ['position', 'normal', 'tangent'].map((name) => this.attributes[name]);
  }

  /** Points and lines are always instances, so that their nodes move them without touching a vertex. */
  private createRepeats(standIns: Attributes): Repeat[] {
    const { model, attributes } = this;
    const { indices } = model.mesh;
    const shared = model.parts.flatMap((part): Repeat[] => {
      const places = this.places.get(part.node);
      if (!places) return [];
      const cloud = cloudOf(positionsOf([part], indices, this.positions.array as Float32Array));
      // An index of its own, since three.js makes a wireframe of all that a geometry has.
      const index = new BufferAttribute(indicesOf(indices, part), 1);
      return [{ shape: { primitive: 'triangles', material: part.material, attributes, index, cloud }, places }];
    });
    const loose = (model.loose ?? []).map(({ node, ...part }): Repeat => {
      const [attributes, cloud] = [attributesOfLoose(part, standIns), cloudOf(part.positions)];
      const places = this.places.get(node) ?? [ownPlaceOf(node)];
      return { shape: { primitive: part.kind, material: part.material, attributes, cloud }, places, loose: part };
    });
    return [...shared, ...loose];
  }

  /** Nothing, where all are measured. */
  private measuredParts(isShown: Visibility): Visibility | undefined {
    const all = this.allParts;
    return all.every(isShown) || !all.some(isShown) ? undefined : isShown;
  }

  /** Poses the vertices, and gives what moves the instances. */
  private moveTo(clip: Clip | undefined, time: number): PosedNodes['moves'] {
    this.poser?.pose(clip, time);
    return this.repeats.length > 0 ? poseNodes(this.model, clip, time).moves : [];
  }

  /** With `isShown`, they are a copy that the next pose leaves alone. */
  private cloudsOf(moves: PosedNodes['moves'], isShown?: Visibility): PlacedCloud[] {
    const [parts, positions] = [this.singleParts.filter(isShown ?? Boolean), this.positions.array as Float32Array];
    const isAll = parts.length === this.model.parts.length;
    const single = !isAll
      ? positionsOf(parts, this.model.mesh.indices, positions)
      : isShown
        ? positions.slice()
        : positions;
    const instances = this.repeats.flatMap(({ shape: { cloud, material }, places }) =>
      places
        .filter(({ node }) => isShown?.({ node, material }) ?? true)
        .map((place) => ({ cloud, matrix: matrixAt(place, moves) })),
    );
    return [unmoved(single), ...instances];
  }
}
