import { InputError, warning } from '../../diagnostic.ts';
import type { Pieces } from '../../files/file-source.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { assembleModel } from '../../geometry/assemble.ts';
import { NO_TRIANGLES, type Model } from '../../model/model.ts';
import type { ReadContext } from '../reader.ts';
import { AseScanner, STAR, type WarnAt } from './ase-scanner.ts';
import { readEntries } from './entries.ts';
import { AseMaterials } from './materials.ts';
import { readNodes } from './nodes.ts';
import { listsAsFloats, pointsOfShape, positionsOf } from './positions.ts';
import { isPainted, joinObjects, type AseObject } from './triangles.ts';

const HEADING = '*3DSMAX_ASCIIEXPORT';

/** Reads a 3ds Max ASCII Scene Export. */
export async function readAse(bytes: Pieces, { file, report, noteMap }: ReadContext): Promise<Model> {
  refuseNamesakes(bytes.subarray(0, 6));
  const scanner = new AseScanner(bytes, file);
  const { text } = scanner;
  if (scanner.skipSpace() !== STAR || text.slice(scanner.at, scanner.at + HEADING.length).toUpperCase() !== HEADING) {
    const reason = text.trimmedEnd() === text.start ? 'it is empty' : `it does not start with ${HEADING}`;
    throw scanner.error(`this is not a 3ds Max ASCII export: ${reason}`, text.start);
  }
  const root = readEntries(scanner);
  if (text.firstUndecoded !== undefined) {
    const message = 'the file is not UTF-8 or UTF-16, so letters outside ASCII show as \uFFFD in its names';
    report(warning(message, scanner.place(text.firstUndecoded)));
  }

  const warn: WarnAt = (message, offset) => report(warning(message, offset ? scanner.place(offset) : { file }));
  const materials = new AseMaterials(root, (asked, bitmap) => noteMap(asked, scanner.place(bitmap.offset)), warn);
  const { nodes, entries } = readNodes(root, warn);
  const meshes = entries.flatMap((entry, index) =>
    entry.all('MESH').flatMap(({ mesh }) => (mesh ? [{ index, mesh }] : [])),
  );
  const shapes = entries.flatMap((entry, node) =>
    entry.child('SHAPE_LINE') ? [{ node, ends: pointsOfShape(entry) }] : [],
  );
  const lists = [...meshes.map(({ mesh }) => mesh.geometry.points.values.view()), ...shapes.map(({ ends }) => ends)];
  const { floats, origin } = listsAsFloats(lists, warn);
  if (origin) for (const { frame } of nodes) origin.forEach((value, axis) => (frame[9 + axis] -= value));

  const anyReference = entries.some((entry) => entry.child('MATERIAL_REF'));
  const objects = meshes.map(({ index, mesh }, at): AseObject => ({
    index,
    node: nodes[index],
    mesh,
    pickMaterial: materials.pickerFor(entries[index], anyReference, isPainted(mesh)),
    positions: positionsOf(mesh.geometry, floats[at]),
    warn: (message, offset = entries[index].offset) => warn(`object "${nodes[index].name}": ${message}`, offset),
  }));
  const loose = shapes
    .map(({ node }, at) => ({ node, positions: floats[meshes.length + at] }))
    .filter(({ positions }) => positions.length > 0)
    .map((part) => ({ ...part, kind: 'lines' as const, material: materials.wireMaterial(entries[part.node]) }));
  const triangles = objects.reduce((sum, { mesh }) => sum + mesh.geometry.faces.count, 0);
  enforceLimit(LIMITS.triangles, triangles);
  if (triangles + loose.length === 0) throw scanner.error(NO_TRIANGLES, text.trimmedEnd());

  const clips = entries.some((entry) => entry.child('TM_ANIMATION') ?? entry.child('MESH_ANIMATION'))
    ? (await import('./animation.ts')).animate({ root, nodes, entries, objects, origin }, warn)
    : [];
  return {
    ...assembleModel(joinObjects(objects), nodes, materials.list),
    clips: clips.length > 0 ? clips : undefined,
    loose: loose.length > 0 ? loose : undefined,
    origin,
  };
}

/** Two binary formats share the extension. */
function refuseNamesakes(bytes: Uint8Array): void {
  if (bytes[4] === 0xe0 && bytes[5] === 0xa5) {
    throw new InputError('this is an Aseprite sprite, not a 3ds Max ASCII export');
  }
  if (String.fromCharCode(...bytes.subarray(0, 4)) === 'ASEF') {
    throw new InputError('this is an Adobe Swatch Exchange palette, not a 3ds Max ASCII export');
  }
}
