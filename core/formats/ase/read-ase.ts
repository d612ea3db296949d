import { InputError, warning } from '../../diagnostic.ts';
import type { Pieces } from '../../files/file-source.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { assembleModel } from '../../geometry/assemble.ts';
import { NO_TRIANGLES, type Model } from '../../model/model.ts';
import type { ReadContext } from '../reader.ts';
import { AseScanner, STAR } from './ase-scanner.ts';
import { readEntries } from './entries.ts';
import { AseMaterials } from './materials.ts';
import { readNodes } from './nodes.ts';
import { joinObjects, type AseObject } from './triangles.ts';

const HEADING = '*3DSMAX_ASCIIEXPORT';

/** Reads a 3ds Max ASCII Scene Export. */
export function readAse(bytes: Pieces, { file, report, noteMap }: ReadContext): Model | Promise<Model> {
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

  const materials = new AseMaterials(root, (asked, bitmap) => noteMap(asked, scanner.place(bitmap.offset)));
  const { nodes, entries } = readNodes(root);
  const anyReference = entries.some((entry) => entry.child('MATERIAL_REF'));
  const objects = entries.flatMap((entry, index) =>
    entry.all('MESH').flatMap(({ mesh }): AseObject[] => {
      if (!mesh) return [];
      const node = nodes[index];
      const warn = (message: string, offset = entry.offset): void =>
        report(warning(`object "${node.name}": ${message}`, scanner.place(offset)));
      return [{ index, node, mesh, pickMaterial: materials.pickerFor(entry, anyReference), warn }];
    }),
  );

  const triangles = objects.reduce((sum, { mesh }) => sum + mesh.geometry.faces.count, 0);
  enforceLimit(LIMITS.triangles, triangles);
  if (triangles === 0) throw scanner.error(NO_TRIANGLES, text.trimmedEnd());
  const model = assembleModel(joinObjects(objects), nodes, materials.list);
  if (!entries.some((entry) => entry.child('TM_ANIMATION'))) return model;
  const warn = (message: string, offset?: number): void =>
    report(warning(message, offset ? scanner.place(offset) : { file }));
  return import('./animation.ts').then(({ withAnimation }) => withAnimation(model, root, entries, warn));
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
