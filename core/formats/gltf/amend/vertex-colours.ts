import type { GLTF } from '@gltf-transform/core';
import { saturate } from '../../../arithmetic.ts';
import { surfaceVertexOf, type SurfacePlace } from '../../../asset/surface-places.ts';
import { groupBy } from '../../../group-by.ts';
import { srgbToLinear } from '../../../model/colour.ts';
import type { Mesh } from '../../../model/model.ts';
import { lanesOf, UNSIGNED_BYTE, UNSIGNED_SHORT } from '../elements.ts';
import type { GltfAsset } from '../read-gltf.ts';

/** Gives each primitive the flat model's colours as `COLOR_0`. It keeps the alpha that it had. */
export function setVertexColours({ gltf, primitives }: GltfAsset, places: SurfacePlace[], mesh: Mesh): void {
  const { colours, indices } = mesh;
  if (!colours) return;
  const primitiveOf = ({ surface }: SurfacePlace): GLTF.IMeshPrimitive =>
    primitives.get(surface) as GLTF.IMeshPrimitive;
  // The primitives of a mesh may share their vertices, and go on doing so.
  const sharing = groupBy(places, (place) => JSON.stringify([place.node, primitiveOf(place).attributes]));
  for (const group of sharing.values()) {
    const { attributes } = primitiveOf(group[0]);
    const old = 'COLOR_0' in attributes ? gltf.accessor(attributes.COLOR_0) : undefined;
    // A byte is enough for AO, but in linear light it would band an artist's dark colours.
    const [Values, full, componentType] = old
      ? ([Uint16Array, 65535, UNSIGNED_SHORT] as const)
      : ([Uint8Array, 255, UNSIGNED_BYTE] as const);
    const values = new Values(4 * gltf.accessor(attributes.POSITION).count).fill(full);
    const store = (at: number, value: number): number => (values[at] = Math.round(full * saturate(value)));
    if (old) {
      const lanes = lanesOf(old);
      gltf.floatsOf(old).forEach((value, at) => store(4 * Math.floor(at / lanes) + (at % lanes), value));
    }
    for (const place of group) {
      for (let corner = 0; corner < 3 * place.triangleCount; corner++) {
        const own = surfaceVertexOf(place, corner);
        const vertex = indices[3 * place.firstTriangle + corner];
        for (let lane = 0; lane < 3; lane++) store(4 * own + lane, srgbToLinear(colours[3 * vertex + lane]));
      }
    }
    const index = gltf.add(values, { type: 'VEC4', componentType, normalized: true });
    for (const primitive of group.map(primitiveOf)) primitive.attributes = { ...attributes, COLOR_0: index };
  }
}
