import { InputError, warning } from '../../diagnostic.ts';
import type { Pieces } from '../../files/file-source.ts';
import { stemOf } from '../../files/paths.ts';
import { assembleModel } from '../../geometry/assemble.ts';
import { createMaterial, NO_MATERIAL, type Material } from '../../model/material.ts';
import { NO_TRIANGLES, type Model } from '../../model/model.ts';
import { withExtension } from '../companions.ts';
import { showVertexColours, type ReadContext } from '../reader.ts';
import { ObjScanner, unquote } from './obj-scanner.ts';
import { readMtl, type Defined } from './read-mtl.ts';
import { ObjStatements } from './statements.ts';
import { toTriangles } from './triangles.ts';

/** Reads a Wavefront OBJ and its material libraries. OBJ names no up axis; Y is the custom. */
export function readObj(bytes: Pieces, context: ReadContext): Model {
  const scanner = new ObjScanner(bytes, context.file);
  if (scanner.text.slice(0, 64).includes('\0')) {
    throw new InputError('this is not a Wavefront OBJ: it holds binary data, or UTF-16 with no byte order mark');
  }
  const obj = new ObjStatements(scanner);
  if (obj.triangleCount === 0) throw scanner.error(NO_TRIANGLES, scanner.text.trimmedEnd());
  if (obj.firstUnreadShape) {
    const message = 'points, lines and free-form surfaces are left out: only faces are read';
    context.report(warning(message, scanner.place(obj.firstUnreadShape.offset)));
  }
  if (obj.firstUnknown) {
    const message = `"${obj.firstUnknown.name.slice(0, 24)}" is no statement of OBJ: lines like this one are skipped`;
    context.report(warning(message, scanner.place(obj.firstUnknown.offset)));
  }
  const triangles = toTriangles(obj, scanner);
  const materials = readMaterials(obj, scanner, context);
  if (triangles.colours) materials.forEach(showVertexColours);
  return assembleModel(triangles, obj.nodes, materials);
}

function readMaterials(obj: ObjStatements, scanner: ObjScanner, context: ReadContext): Material[] {
  const { readCompanion, report, noteMap, file } = context;
  const defined: Defined[] = [];
  const libraries = new Set<string>();
  let anyMissing = false;
  for (const { name, offset } of obj.libraries) {
    // One line may name several libraries, and a name may hold spaces.
    for (const asked of name.split(/(?<=\.mtl"?)\s+/i).map(unquote)) {
      // A renamed pair of files still names the old library.
      const library = readCompanion(asked, [withExtension(asked, 'mtl'), `${stemOf(file)}.mtl`]);
      if ('missing' in library) {
        anyMissing = true;
        report(warning(`the material library ${library.missing}`, scanner.place(offset)));
      } else if (!libraries.has(library.file)) {
        libraries.add(library.file);
        defined.push(...readMtl(library.bytes, library.file, noteMap));
      }
    }
  }

  const byName = new Map(defined.toReversed().map(({ key, material }) => [key, material]));
  const byLowerCaseName = new Map(defined.toReversed().map(({ key, material }) => [key.toLowerCase(), material]));
  return obj.materials.map(({ name, key, offset }) => {
    const material = byName.get(key) ?? byLowerCaseName.get(key.toLowerCase());
    if (!material && name !== '' && !anyMissing) {
      report(warning(`no material library defines "${name}"`, scanner.place(offset)));
    }
    return material ?? createMaterial(name || NO_MATERIAL);
  });
}
