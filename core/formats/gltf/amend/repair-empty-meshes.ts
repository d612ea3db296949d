import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../../../asset/asset.ts';
import { FLOAT } from '../elements.ts';
import type { Gltf } from '../gltf.ts';

/** An empty mesh keeps its number, which an extension may name, as a triangle with no area that no node shows. */
export function repairEmptyMeshes(gltf: Gltf, note: Warn): void {
  const { meshes = [], nodes = [] } = gltf.json;
  const isFilled = ({ attributes, indices }: GLTF.IMeshPrimitive): boolean =>
    [indices, Object.values(attributes).at(0) ?? -1, attributes.POSITION].every(
      (index) => index === undefined || gltf.accessor(index)?.count > 0,
    );
  const emptied = new Set<number | undefined>();
  meshes.forEach((mesh, index) => {
    if (mesh.primitives.length > 0 && mesh.primitives.every(isFilled)) return;
    note('a mesh, or a part of one, with no vertices');
    mesh.primitives = mesh.primitives.filter(isFilled);
    if (mesh.primitives.length > 0) return;
    const POSITION = gltf.add(new Float32Array(9), { type: 'VEC3', componentType: FLOAT });
    Object.assign(gltf.accessor(POSITION), { min: [0, 0, 0], max: [0, 0, 0] });
    mesh.primitives.push({ attributes: { POSITION } });
    emptied.add(index);
  });
  for (const node of nodes) if (emptied.has(node.mesh)) delete node.mesh;
}
