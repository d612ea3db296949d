import { BufferAttribute, DynamicDrawUsage, Group, Mesh, type Camera, type Material, type Sphere } from 'three';
import { canMove, MeshPoser } from '../core/animation/pose-mesh.ts';
import { withRigidCopies } from '../core/geometry/copies.ts';
import { drawCallsOf } from '../core/geometry/draw-calls.ts';
import { isSeeThrough } from '../core/model/glass.ts';
import { poseNodes, type PosedNodes } from '../core/animation/pose-nodes.ts';
import type { Clip } from '../core/model/clip.ts';
import { hiddenOf } from '../core/model/hidden.ts';
import type { Model, Part } from '../core/model/model.ts';
import type { LoadedMaterial } from '../core/protocol.ts';
import { attributesOfLoose, attributesOfMesh, standInsFor } from './batches/attributes.ts';
import type { Attributes, Batch, Drawing, Drawn, Visibility } from './batches/batch.ts';
import { InstanceBatch, matrixAt, type Place } from './batches/instance-batch.ts';
import { PartBatch } from './batches/part-batch.ts';
import { planBatches, type Repeat } from './batches/plan-batches.ts';
import { pointAttributesOf } from './batches/points.ts';
import { ownPlaceOf, sharedPlacesOf, withSharedPartsPinned } from './batches/sharing.ts';
import { coarseTimesOf, fineTimesOf } from './clip-times.ts';
import { drawingOf, materialsFor, type BatchMaterials } from './batches/batch-materials.ts';
import {
  cloudOf,
  cornersOf,
  positionsOf,
  reachOf,
  sphereAround,
  unmoved,
  type PlacedCloud,
  type Reach,
} from './reach.ts';
import { SHOWN_UV, uvAttributesOf } from './ship/ship-material.ts';

/** Posing a node takes about as long as posing this many vertices. */
const NODE_COST = 30;

/** A model on the GPU: one set of buffers, a draw call for each material, and one for each part that has copies. */
export class ModelView extends Group {
  /** Its only copies are those that are drawn as instances. */
  readonly model: Model;
  readonly uvSets: BufferAttribute[];
  materials: Material[] = [];
  /** Around the model as it is posed now, in model units. */
  sphere: Sphere;
  /** At first, all that the file does not hide. */
  isShown: Visibility;
  /** Of the whole model, in no clip. */
  readonly rest: Reach;
  private readonly attributes: Attributes;
  private readonly index: BufferAttribute;
  private readonly poser?: MeshPoser;
  private readonly places: Map<number, Place[]>;
  private readonly singleParts: Part[];
  private readonly repeats: Repeat[];
  private readonly batches: Batch[];
  private readonly overlays: { batch: Batch; isFlat: boolean }[] = [];
  private batchMaterials: BatchMaterials[] = [];
  private isLit = true;
  private posedAs?: [Clip | undefined, number];

  constructor(source: Model) {
    super();
    const model = (this.model = withRigidCopies(source));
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
    const { singleParts: parts, index, attributes } = this;
    this.batches = planBatches(model, { parts, index, attributes }, this.repeats);
    for (const { object } of this.batches) this.add(Object.assign(object, { receiveShadow: true }));
    const hidden = hiddenOf(model.nodes);
    this.showOnly((this.isShown = ({ node }) => !hidden[node]));
  }

  /** As they are posed now. Those of a node that has copies stay where they are stored. */
  get positions(): BufferAttribute {
    return this.attributes.position;
  }

  /** Alike for two choices that show the same parts. */
  get shownKey(): string {
    return this.allParts.map(this.isShown).join();
  }

  get drawCalls(): number {
    return drawCallsOf(this.model, this.isShown);
  }

  /** Triangles, lines and points, with every copy. */
  get primitiveCount(): number {
    const corners = { triangles: 3, lines: 2, points: 1 };
    return this.repeats.reduce(
      (sum, { shape: { index, attributes, primitive }, places }) =>
        sum + (places.length * (index ?? attributes.position).count) / corners[primitive],
      this.singleParts.reduce((sum, { triangleCount }) => sum + triangleCount, 0),
    );
  }

  /** The caller disposes those that it had before. */
  buildMaterials(
    materials: LoadedMaterial[],
    shownSet: number,
    create: (material: LoadedMaterial, number: number, drawing: Drawing) => BatchMaterials,
  ): void {
    const made = materialsFor(this.model, this.batches, (number, drawing) =>
      create(materials[number], number, drawing),
    );
    this.batches.forEach(({ object, material, primitive }, at) => {
      object.material = [made[at][this.isLit ? 'lit' : 'inspected']];
      const uvSets = primitive === 'triangles' ? this.uvSets : [];
      for (const [set, name] of [...uvAttributesOf(materials[material]), [shownSet, SHOWN_UV] as const])
        object.geometry.setAttribute(name, uvSets.at(set) ?? this.attributes.uv_none);
    });
    this.batchMaterials = made;
    this.materials = [...new Set(made.flatMap(({ lit, inspected }) => [lit, inspected]))];
  }

  chooseMaterials(isLit: boolean): void {
    if (isLit === this.isLit) return;
    this.isLit = isLit;
    this.batchMaterials.forEach(
      ({ lit, inspected }, at) => (this.batches[at].object.material = [isLit ? lit : inspected]),
    );
  }

  /** All its triangles once more, in other materials. They follow the pose and what is hidden. */
  createOverlay(plain: Material, instanced: Material): Group {
    const overlay = new Group().add(this.addOverlay(this.singleParts, plain, false));
    for (const { object, isInstanced, primitive } of this.batches)
      if (isInstanced && primitive === 'triangles')
        overlay.add(Object.assign(object.clone(), { material: [instanced] }));
    return overlay;
  }

  /** Its batches of triangles once more, for materials of the caller's. They follow the pose and what is hidden. */
  copyTriangles(): { mesh: Drawn; material: number; drawing: Drawing }[] {
    return this.batches
      .filter(({ primitive }) => primitive === 'triangles')
      .map((batch) => ({
        mesh: Object.assign(batch.object.clone(), { visible: true }),
        material: batch.material,
        drawing: drawingOf(this.model, batch),
      }));
  }

  /** Each stored triangle once, if any of its copies is on show: for a material that lays it out by its UVs. */
  createFlatOverlay(material: Material): Mesh {
    return this.addOverlay(this.model.parts, material, true);
  }

  /**
   * Its meshes once more, sharing their geometry, in a material for each of its own, or only for the one named.
   * Instances are not among them, so give a model `withoutCopies` to a view that needs this.
   */
  copyMeshes(create: (material: number) => Material, only?: string): Mesh[] {
    const batches = this.partBatches.filter((batch) => only === undefined || this.materialNameOf(batch) === only);
    return materialsFor(this.model, batches, create).map(
      (material, at) => new Mesh(batches[at].object.geometry, [material]),
    );
  }

  /** Leaves out the materials that an effect draws in its place. */
  hideMaterials(isCovered: (material: string) => boolean): void {
    for (const batch of this.partBatches) batch.object.visible = !isCovered(this.materialNameOf(batch));
  }

  showOnly(isShown: Visibility): void {
    this.isShown = isShown;
    const isAnyCopyShown: Visibility = ({ node, material }) =>
      (this.places.get(node) ?? [{ node }]).some((place) => isShown({ node: place.node, material }));
    for (const batch of this.batches) batch.showOnly(isShown);
    for (const { batch, isFlat } of this.overlays) batch.showOnly(isFlat ? isAnyCopyShown : isShown);
  }

  pose(clip: Clip | undefined, time: number): void {
    if (!canMove(this.model) || (this.posedAs?.[0] === clip && this.posedAs?.[1] === time)) return;
    this.posedAs = [clip, time];
    const moves = this.moveTo(clip, time);
    this.sphere = sphereAround(this.cloudsOf(moves));
    for (const batch of this.batches) batch.pose(moves);
    if (this.poser) for (const attribute of this.posedAttributes) attribute.needsUpdate = true;
  }

  /** three.js sorts objects, but not the instances of one. Call this before each frame. */
  sortFor(camera: Camera): void {
    for (const batch of this.batches)
      if (batch instanceof InstanceBatch && isSeeThrough(this.model.materials[batch.material])) batch.sortFor(camera);
  }

  /** Of what is on show, or of all if nothing is, wherever the clip takes it. */
  reachOf(clip: Clip | undefined): Reach {
    if (!clip && !this.poser && !this.measuredParts()) return { ...this.rest, sphere: this.rest.sphere.clone() };
    return reachOf(this.cloudsAt(clip, clip ? coarseTimesOf(clip) : [0]));
  }

  /** The same between the moments that `reachOf` measures. `time` is the one on show. */
  cloudsBetween(clip: Clip, time: number): PlacedCloud[] {
    const cost = this.positions.count + NODE_COST * this.model.nodes.length;
    return fineTimesOf(clip, cost, time).flatMap((each) => this.cloudsPosedAt(clip, each));
  }

  cloudsPosedAt(clip: Clip, time: number): PlacedCloud[] {
    return this.cloudsAt(clip, [time]).filter(({ cloud }) => cloud.positions.length > 0);
  }

  /** The stored part that a vertex of this material belongs to. */
  partOf(vertex: number, material: number): Part | undefined {
    return this.model.parts.find(
      (part) => part.material === material && cornersOf(this.model.mesh.indices, part).includes(vertex),
    );
  }

  disposeGeometry(): void {
    for (const { object } of [...this.batches, ...this.overlays.map(({ batch }) => batch)]) object.geometry.dispose();
  }

  private get allParts(): Parameters<Visibility>[0][] {
    return [
      ...this.singleParts,
      ...this.repeats.flatMap(({ shape: { material }, places }) => places.map(({ node }) => ({ node, material }))),
    ];
  }

  private get posedAttributes(): BufferAttribute[] {
    return ['position', 'normal', 'tangent'].map((name) => this.attributes[name]);
  }

  private get partBatches(): Batch[] {
    return this.batches.filter(({ isInstanced }) => !isInstanced);
  }

  private materialNameOf({ material }: Batch): string {
    return this.model.materials[material].name;
  }

  private addOverlay(parts: Part[], material: Material, isFlat: boolean): Mesh {
    const batch = new PartBatch(parts, this.index, this.attributes);
    this.overlays.push({ batch, isFlat });
    this.showOnly(this.isShown);
    return Object.assign(batch.object, { material: [material] });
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
      const index = new BufferAttribute(cornersOf(indices, part), 1);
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
  private measuredParts(): Visibility | undefined {
    const all = this.allParts;
    return all.every(this.isShown) || !all.some(this.isShown) ? undefined : this.isShown;
  }

  private cloudsAt(clip: Clip | undefined, times: number[]): PlacedCloud[] {
    const isShown = this.measuredParts() ?? ((): boolean => true);
    this.posedAs = undefined;
    return times.flatMap((time) => this.cloudsOf(this.moveTo(clip, time), isShown));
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
