import { stemOf } from '../../files/paths.ts';
import { showVertexColours } from '../reader.ts';
import { countingUp } from '../../geometry/attribute.ts';
import { createMaterial, NO_MATERIAL } from '../../model/material.ts';
import type { AssetNode } from '../../asset/asset.ts';
import { decodeText } from '../../text/text-file.ts';
import { sceneReader } from '../scene-reader.ts';
import { isAsLongAsItSays, readBinarySolid } from './binary-stl.ts';
import { readTextSolids } from './text-stl.ts';

/** STL names no up axis, so none is changed. Its normals are often wrong, so faces are flat by their winding. */
export const readStl = sceneReader((bytes, { file, warn }) => {
  const solids = isText(bytes) ? readTextSolids(bytes, file, warn) : [readBinarySolid(bytes, warn)];
  const nodes = solids.map(({ name, positions, origin, colours }): AssetNode => {
    const surface = { material: 0, indices: countingUp(positions.length / 3), positions, colours, uvSets: [] };
    return { name: name || stemOf(file), parent: -1, mesh: { surfaces: [surface], origin } };
  });
  const opacity = solids[0]?.opacity ?? 1;
  const material = createMaterial(NO_MATERIAL, opacity < 1 ? { opacity, alphaMode: 'blend' } : {});
  if (solids.some(({ colours }) => colours)) showVertexColours(material);
  return { nodes, materials: [material] };
});

/** Many binary files start with "solid" too. */
function isText(bytes: Uint8Array): boolean {
  if (isAsLongAsItSays(bytes)) return false;
  const start = decodeText(bytes.subarray(0, 512));
  return /^\s*solid/i.test(start) && !start.includes('\0');
}
