import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Group,
  Mesh,
  Sphere,
  Vector3,
  type Material,
  type ShaderMaterial,
} from 'three';
import { canMove, MeshPoser } from '../core/animation/pose-mesh.ts';
import { viewBin } from '../core/formats/bin/view-bin.ts';
import { durationOf, type Clip } from '../core/model/clip.ts';
import { SLOTS } from '../core/model/material.ts';
import type { Model, Part } from '../core/model/model.ts';
import type { LoadedMaterial } from '../core/protocol.ts';
import { constantAttribute, defaultAttributes } from './constant-attributes.ts';
import { cornersOf, positionsOf, reachOf, type Reach } from './reach.ts';
import { uvAttributeOf } from './ship/ship-material.ts';

/** Moments at which a clip is measured for framing. */
const CLIP_SAMPLES = 8;
/** Up to this many see-through parts are drawn one by one, from back to front. */
const MOST_SORTED_PARTS = 256;

/** Parts that are drawn together. A material in a list makes three.js draw the geometry's groups. */
interface Batch {
  parts: Part[];
  mesh: Mesh<BufferGeometry, Material[]>;
}

/** One for each batch. Batches of the same material share it. */
function materialsFor<Made>(batches: Batch[], create: (number: number) => Made): Made[] {
  const made: Made[] = [];
  return batches.map(({ parts: [{ material }] }) => (made[material] ??= create(material)));
}

/** A model's geometry on the GPU: one set of buffers, and one draw call for each material. */
export class ModelView extends Group {
  readonly model: Model;
  readonly uvSets: BufferAttribute[];
  materials: ShaderMaterial[] = [];
  /** Around the vertices as they are posed now, in model units. */
  sphere: Sphere;
  isShown: (part: Part) => boolean = () => true;
  /** Of the whole model, in no clip. */
  readonly rest: Reach;
  private readonly attributes: Record<string, BufferAttribute>;
  private readonly index: BufferAttribute;
  private readonly poser?: MeshPoser;
  private readonly batches: Batch[];
  private readonly overlays: Batch[] = [];
  private posedAs?: [Clip | undefined, number];

  constructor(
    readonly key: string,
    bytes: Uint8Array,
  ) {
    super();
    this.model = viewBin(bytes);
    const { mesh, parts, materials } = this.model;
    this.poser = canMove(this.model) ? new MeshPoser(this.model) : undefined;
    const { positions, normals, tangents } = this.poser?.pose(undefined, 0) ?? mesh;
    this.rest = reachOf([positions]);
    this.sphere = this.rest.sphere;
    this.uvSets = mesh.uvSets.map((uvs) => new BufferAttribute(uvs, 2));
    this.index = new BufferAttribute(mesh.indices, 1);
    const tangent = tangents && new BufferAttribute(tangents, 4);
    this.attributes = {
      ...defaultAttributes(),
      position: new BufferAttribute(positions, 3),
      normal: new BufferAttribute(normals, 3),
      ...(tangent && { tangent }),
      map_tangent: tangent ?? constantAttribute([0, 0, 0, 0]),
      uv_none: constantAttribute([0, 0]),
      ...(mesh.colours && { color: new BufferAttribute(mesh.colours, 3) }),
      // For effects, a set that the model lacks reads as the first. Having them all here also lets disposing free them.
      ...Object.fromEntries(
        Array.from({ length: this.uvSets.length && Math.max(4, this.uvSets.length) }, (_, set) => [
          `uv${set || ''}`,
          this.uvSets[set] ?? this.uvSets[0],
        ]),
      ),
    };
    if (this.poser) for (const attribute of this.posedAttributes) attribute.setUsage(DynamicDrawUsage);

    const blended = parts.filter((part) => materials[part.material].alphaMode === 'blend');
    const sorted = new Set(blended.length > MOST_SORTED_PARTS ? [] : blended);
    const lists: Part[][] = [];
    for (const part of parts) {
      const last = lists.at(-1);
      if (last?.[0].material === part.material && !sorted.has(part)) last.push(part);
      else lists.push([part]);
    }
    this.batches = lists.map((list) => this.createBatch(list));
    for (const batch of this.batches) this.add(batch.mesh);
  }

  /** As they are posed now. */
  get positions(): BufferAttribute {
    return this.attributes.position;
  }

  get drawCalls(): number {
    return this.batches.reduce((sum, { mesh }) => sum + mesh.geometry.groups.length, 0);
  }

  /** The caller disposes those that it had before. */
  buildMaterials(
    materials: LoadedMaterial[],
    shownSet: number,
    create: (material: LoadedMaterial, number: number) => ShaderMaterial,
  ): void {
    const made = materialsFor(this.batches, (number) => create(materials[number], number));
    this.batches.forEach(({ mesh, parts }, at) => {
      const { maps } = materials[parts[0].material];
      mesh.material = [made[at]];
      for (const slot of [...SLOTS, 'shown'] as const) {
        const uvs = this.uvSets[slot === 'shown' ? shownSet : (maps[slot]?.uv ?? -1)];
        mesh.geometry.setAttribute(uvAttributeOf(slot), uvs ?? this.attributes.uv_none);
      }
    });
    this.materials = [...new Set(made)];
  }

  /** The whole model once more, in another material. It follows the pose and what is hidden. */
  createOverlay(material: Material): Mesh {
    const batch = this.createBatch(this.model.parts);
    this.overlays.push(batch);
    return Object.assign(batch.mesh, { material: [material] });
  }

  /** Its meshes once more, sharing their geometry, in a material for each of its own, or only for the one named. */
  copyMeshes(create: (material: number) => Material, only?: string): Mesh[] {
    const batches = this.batches.filter((batch) => only === undefined || this.materialNameOf(batch) === only);
    return materialsFor(batches, create).map((material, at) => new Mesh(batches[at].mesh.geometry, [material]));
  }

  /** Leaves out the materials that an effect draws in its place. */
  hideMaterials(isCovered: (material: string) => boolean): void {
    for (const batch of this.batches) batch.mesh.visible = !isCovered(this.materialNameOf(batch));
  }

  showOnly(isShown: (part: Part) => boolean): void {
    this.isShown = isShown;
    for (const batch of [...this.batches, ...this.overlays]) this.group(batch);
  }

  pose(clip: Clip | undefined, time: number): void {
    if (!this.poser || (this.posedAs?.[0] === clip && this.posedAs?.[1] === time)) return;
    this.posedAs = [clip, time];
    this.sphere = reachOf([this.poser.pose(clip, time).positions]).sphere;
    for (const attribute of this.posedAttributes) attribute.needsUpdate = true;
  }

  /** Of the parts on show, or of all if none is, wherever the clip takes them. */
  reachOf(clip: Clip | undefined): Reach {
    const { mesh, parts } = this.model;
    const shown = parts.filter(this.isShown);
    const isWhole = shown.length === 0 || shown.length === parts.length;
    if (isWhole && !this.poser) return { ...this.rest, sphere: this.rest.sphere.clone() };
    const times = clip
      ? Array.from({ length: CLIP_SAMPLES + 1 }, (_, step) => (step / CLIP_SAMPLES) * durationOf(clip))
      : [0];
    this.posedAs = undefined;
    return reachOf(
      times.map((time) => {
        const { positions } = this.poser?.pose(clip, time) ?? mesh;
        return isWhole ? positions.slice() : positionsOf(shown, mesh.indices, positions);
      }),
    );
  }

  /** The part that a vertex of this material belongs to. */
  partOf(vertex: number, material: number): Part | undefined {
    return this.model.parts.find(
      (part) => part.material === material && cornersOf(this.model.mesh.indices, part).includes(vertex),
    );
  }

  disposeGeometry(): void {
    for (const { mesh } of [...this.batches, ...this.overlays]) mesh.geometry.dispose();
  }

  private get posedAttributes(): BufferAttribute[] {
    return ['position', 'normal', 'tangent'].map((name) => this.attributes[name]);
  }

  private materialNameOf({ parts }: Batch): string {
    return this.model.materials[parts[0].material].name;
  }

  private createBatch(parts: Part[]): Batch {
    const { positions, indices } = this.model.mesh;
    // three.js sorts see-through meshes by the centres of their spheres.
    const corners = cornersOf(indices, parts[0]);
    const picks = Array.from({ length: 16 }, (_, step) => corners[Math.floor((step * corners.length) / 16)]);
    const boundingSphere = new Sphere().setFromPoints(
      picks.map((vertex) => new Vector3().fromArray(positions, 3 * vertex)),
    );
    const geometry = Object.assign(new BufferGeometry(), {
      index: this.index,
      attributes: { ...this.attributes },
      boundingSphere,
    });
    const batch = {
      parts,
      mesh: Object.assign(new Mesh<BufferGeometry, Material[]>(geometry, []), { frustumCulled: false }),
    };
    this.group(batch);
    return batch;
  }

  private group({ parts, mesh: { geometry } }: Batch): void {
    geometry.clearGroups();
    for (const { firstTriangle, triangleCount } of parts.filter(this.isShown)) {
      const last = geometry.groups.at(-1);
      if (last && last.start + last.count === 3 * firstTriangle) last.count += 3 * triangleCount;
      else geometry.addGroup(3 * firstTriangle, 3 * triangleCount, 0);
    }
  }
}
