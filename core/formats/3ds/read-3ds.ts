import { Z_UP } from '../../asset/asset.ts';
import { sceneReader } from '../scene-reader.ts';
import { readPlacings } from './keyframer.ts';
import { readMaterial } from './materials.ts';
import { NodeTree } from './node-tree.ts';
import { readObject } from './objects.ts';
import { openFile, unitOf } from './unit.ts';
import { writerOf } from './writer.ts';

const FILE = { object: 0x4000, material: 0xafff, keyframer: 0xb000 };

/** three's loader gives faces the wrong materials, and reads no smoothing groups, hierarchy or animation. */
export const read3ds = sceneReader((bytes, { warn }) => {
  const { main, editor } = openFile(bytes);
  const [keyframer, materialChunks] = [main.first(FILE.keyframer), editor?.all(FILE.material) ?? []];
  const writer = writerOf(materialChunks, keyframer);
  const materials = materialChunks.map((chunk) => readMaterial(chunk, writer, warn));
  const unit = unitOf(editor);
  if (unit === undefined) warn('its master scale is no known unit, so its lengths stay as they are');
  const metres = unit ?? 1;

  const numbers = new Map(materials.map(({ name }, index) => [name.toLowerCase(), index]));
  const objects = editor
    ?.all(FILE.object)
    .flatMap((chunk) => readObject(chunk, { materials: numbers, writer, metres }) ?? []);
  const transform = Z_UP.map((value, at) => (at < 12 ? metres * value : value));
  const root = { name: 'Z up', parent: -1, transform };
  const { nodes, tracks } = new NodeTree(root, objects ?? [], readPlacings(keyframer, warn), warn);
  return { nodes, materials, clips: [{ name: 'Keyframes', tracks }] };
});
