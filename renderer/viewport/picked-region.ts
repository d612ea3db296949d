import { Matrix4, Triangle, Vector3 } from 'three';
import { poseNodes } from '../../core/animation/pose-nodes.ts';
import { drawablesOf, sourceOf } from '../../core/content.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import { memoizeWeakly } from '../../core/memoize.ts';
import type { Model, Part, Vec3 } from '../../core/model/model.ts';
import { Islands } from '../../core/paint/regions/islands.ts';
import { nameAmong } from '../../core/paint/regions/names.ts';
import { blend, colourAt, type Spot, type Unpainted } from '../../core/picking.ts';
import type { Selector } from '../../core/recipe/region.ts';
import { matrixAt } from '../../runtime/batches/instance-batch.ts';
import { ownPlaceOf } from '../../runtime/batches/sharing.ts';
import type { ModelView } from '../../runtime/model-view.ts';
import type { FetchedContent } from './content.ts';
import { hitAt, type Hit } from './probe.ts';
import { momentOf } from './scene-reach.ts';
import type { Viewport } from './viewport.ts';

const modelIn = memoizeWeakly(viewBin);
/** The pointer stays on one object for many moves. */
let last: { model: Model; node: number; islands: Islands } | undefined;

export function unpaintedOf(content: FetchedContent): Unpainted | undefined {
  const { geometry = '', materials = [] } = drawablesOf({ ...content, painted: undefined }).at(0) ?? {};
  const bytes = content.blobs.get(geometry);
  if (!bytes) return undefined;
  // A `.bin` for the page has no maps, and the diffuse map's UV set is what an island is of.
  return { model: Object.assign(modelIn(bytes), { materials }), blobs: content.blobs };
}

/** The rule for what lies under a pixel. It is made of the model under the paint, so no earlier click changes it. */
export function selectorAt(
  viewport: Viewport,
  [x, y]: number[],
  { by, tolerance }: { by: Selector['by']; tolerance: number },
): Selector | undefined {
  const { view, content } = viewport;
  const [hit, unpainted] = [hitAt(viewport, x, y), unpaintedOf(content)];
  if (!view || !hit?.part || !unpainted) return undefined;
  const { model } = unpainted;
  const material = sourceOf(content, hit.material);
  const namesOf = (named: { name: string }[]): string[] => named.map(({ name }) => name);
  if (by === 'material') return { by, name: nameAmong(namesOf(model.materials), material) };
  if (by === 'object') return { by, name: nameAmong(namesOf(model.nodes), hit.node) };
  const point = storedPointOf(viewport, view, hit, hit.part);
  const copy = model.copies?.find(({ node }) => node === hit.node);
  const parts = model.parts.filter((part) => part.node === (copy?.of ?? hit.node) && part.material === material);
  point.applyMatrix4(matrixAt(copy ?? ownPlaceOf(hit.node), []).invert());
  // Where the mesh on show is this one, its vertex tells apart two faces that lie back to back.
  const vertex = view.model.mesh.indices.buffer === model.mesh.indices.buffer ? hit.vertex : undefined;
  const spot = nearestSpot(model, parts, model.mesh.positions, point, vertex);
  if (by === 'colour') return { by, colour: colourAt(unpainted, spot), tolerance };
  if (last?.model !== model || last.node !== hit.node)
    last = { model, node: hit.node, islands: new Islands(model, hit.node) };
  return last.islands.selectorAt(model.mesh.indices[3 * spot.triangle]);
}

/** Where a hit would lie in model space if no clip, skin or morph had moved it. */
function storedPointOf({ settings }: Viewport, view: ModelView, { point, node, vertex }: Hit, part: Part): Vector3 {
  const { model } = view;
  const place = model.copies?.find((copy) => copy.node === node) ?? ownPlaceOf(node);
  const isInstance = model.copies?.some(({ of }) => of === part.node);
  const toPlace = isInstance ? matrixAt(place, poseNodes(model, ...momentOf(view, settings)).moves) : new Matrix4();
  const posed = point.clone().applyMatrix4(toPlace.invert());
  const spot = nearestSpot(model, [part], view.vertices.positions.array as Float32Array, posed, vertex);
  const stored = new Vector3().fromArray(blend(model.mesh, spot, model.mesh.positions, 3));
  return stored.applyMatrix4(matrixAt(place, []));
}

/** With a vertex, only among its triangles. */
function nearestSpot({ mesh }: Model, parts: Part[], positions: Float32Array, point: Vector3, vertex?: number): Spot {
  const { indices } = mesh;
  const [face, onFace] = [new Triangle(), new Vector3()];
  let [least, nearest] = [Infinity, { material: 0, triangle: 0, weights: [1, 0, 0] as Vec3 }];
  for (const { material, firstTriangle, triangleCount } of parts) {
    for (let triangle = firstTriangle; triangle < firstTriangle + triangleCount; triangle++) {
      const [a, b, c] = [indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2]];
      if (vertex !== undefined && a !== vertex && b !== vertex && c !== vertex) continue;
      face.a.fromArray(positions, 3 * a);
      face.b.fromArray(positions, 3 * b);
      face.c.fromArray(positions, 3 * c);
      const distance = face.closestPointToPoint(point, onFace).distanceToSquared(point);
      if (distance < least && face.getBarycoord(onFace.clone(), onFace))
        [least, nearest] = [distance, { material, triangle, weights: onFace.toArray() }];
    }
  }
  return nearest;
}
