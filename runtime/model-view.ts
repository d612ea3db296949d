import { Group, Mesh, type Camera, type Material } from 'three';
import { withRigidCopies } from '../core/geometry/copies.ts';
import { drawCallsOf } from '../core/geometry/draw-calls.ts';
import { isSeeThrough } from '../core/model/glass.ts';
import type { Clip } from '../core/model/clip.ts';
import { hiddenOf } from '../core/model/hidden.ts';
import type { Model, Part } from '../core/model/model.ts';
import { indicesOf } from '../core/model/parts.ts';
import type { LoadedMaterial } from '../core/protocol.ts';
import type { Batch, Drawing, Drawn, Visibility } from './batches/batch.ts';
import { InstanceBatch } from './batches/instance-batch.ts';
import { PartBatch } from './batches/part-batch.ts';
import { planBatches } from './batches/plan-batches.ts';
import { drawingOf, materialsFor, type BatchMaterials } from './batches/batch-materials.ts';
import { ModelVertices } from './model-vertices.ts';
import { SHOWN_UV, uvAttributesOf } from './ship/ship-material.ts';

/** A model's draw calls: one for each material, and one for each part that has copies. They share one set of buffers. */
export class ModelView extends Group {
  /** Its only copies are those that are drawn as instances. */
  readonly model: Model;
  readonly vertices: ModelVertices;
  materials: Material[] = [];
  /** At first, all that the file does not hide. */
  isShown: Visibility;
  private readonly batches: Batch[];
  private readonly overlays: { batch: Batch; isFlat: boolean }[] = [];
  private batchMaterials: BatchMaterials[] = [];
  private isLit = true;

  constructor(source: Model) {
    super();
    const model = (this.model = withRigidCopies(source));
    const { singleParts: parts, index, attributes, repeats } = (this.vertices = new ModelVertices(model));
    this.batches = planBatches(model, { parts, index, attributes }, repeats);
    for (const { object } of this.batches) this.add(Object.assign(object, { receiveShadow: true }));
    const hidden = hiddenOf(model.nodes);
    this.showOnly((this.isShown = ({ node }) => !hidden[node]));
  }

  /** Alike for two choices that show the same parts. */
  get shownKey(): string {
    return this.vertices.allParts.map(this.isShown).join();
  }

  get drawCalls(): number {
    return drawCallsOf(this.model, this.isShown);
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
      for (const [set, name] of [...uvAttributesOf(materials[material]), [shownSet, SHOWN_UV] as const])
        object.geometry.setAttribute(name, this.vertices.uvsOf(primitive === 'triangles' ? set : undefined));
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
    const overlay = new Group().add(this.addOverlay(this.vertices.singleParts, plain, false));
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
      (this.vertices.places.get(node) ?? [{ node }]).some((place) => isShown({ node: place.node, material }));
    for (const batch of this.batches) batch.showOnly(isShown);
    for (const { batch, isFlat } of this.overlays) batch.showOnly(isFlat ? isAnyCopyShown : isShown);
  }

  pose(clip: Clip | undefined, time: number): void {
    const moves = this.vertices.pose(clip, time);
    if (moves) for (const batch of this.batches) batch.pose(moves);
  }

  /** three.js sorts objects, but not the instances of one. Call this before each frame. */
  sortFor(camera: Camera): void {
    for (const batch of this.batches)
      if (batch instanceof InstanceBatch && isSeeThrough(this.model.materials[batch.material])) batch.sortFor(camera);
  }

  /** The stored part that a vertex of this material belongs to. */
  partOf(vertex: number, material: number): Part | undefined {
    return this.model.parts.find(
      (part) => part.material === material && indicesOf(this.model.mesh.indices, part).includes(vertex),
    );
  }

  disposeGeometry(): void {
    for (const { object } of [...this.batches, ...this.overlays.map(({ batch }) => batch)]) object.geometry.dispose();
  }

  private get partBatches(): Batch[] {
    return this.batches.filter(({ isInstanced }) => !isInstanced);
  }

  private materialNameOf({ material }: Batch): string {
    return this.model.materials[material].name;
  }

  private addOverlay(parts: Part[], material: Material, isFlat: boolean): Mesh {
    const batch = new PartBatch(parts, this.vertices.index, this.vertices.attributes);
    this.overlays.push({ batch, isFlat });
    this.showOnly(this.isShown);
    return Object.assign(batch.object, { material: [material] });
  }
}
