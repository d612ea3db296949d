import { warning } from '../../diagnostic.ts';
import { stemOf } from '../../files/paths.ts';
import { createMaterial, NO_MATERIAL, type Material } from '../../model/material.ts';
import { withExtension } from '../companions.ts';
import type { ReadContext } from '../reader.ts';
import { dialectOf, type Dialect } from './mtl-dialect.ts';
import { materialOfEntry } from './mtl-material.ts';
import { unquote, type ObjScanner } from './obj-scanner.ts';
import { readMtl, type MtlEntry } from './read-mtl.ts';
import type { ObjStatements } from './statements.ts';

/** The materials that the file uses, from the libraries that it names. */
export function readMaterials(obj: ObjStatements, scanner: ObjScanner, context: ReadContext): Material[] {
  const { readCompanion, report, warn, file } = context;
  const defined: { entry: MtlEntry; dialect: Dialect }[] = [];
  const libraries = new Set<string>();
  const reportMissing = (message: string, offset: number): void =>
    report({ ...warning(message, scanner.place(offset)), rule: 'missing-file' });
  let anyMissing = false;
  for (const { name, offset } of obj.libraries) {
    // One line may name several libraries, and a name may hold spaces.
    for (const asked of name.split(/(?<=\.mtl"?)\s+/i).map(unquote)) {
      // A renamed pair of files still names the old library.
      const found = readCompanion(asked, [withExtension(asked, 'mtl'), `${stemOf(file)}.mtl`]);
      if ('missing' in found) {
        anyMissing = true;
        reportMissing(`the material library ${found.missing}`, offset);
      } else if (!libraries.has(found.file)) {
        libraries.add(found.file);
        const library = readMtl(found.bytes, found.file);
        const dialect = dialectOf(library, scanner.heading());
        for (const entry of library.entries) defined.push({ entry, dialect });
      }
    }
  }

  const byName = new Map(defined.toReversed().map((one) => [one.entry.key, one]));
  const byLowerCaseName = new Map(defined.toReversed().map((one) => [one.entry.key.toLowerCase(), one]));
  const materials = obj.materials.map(({ name, key, offset }) => {
    const found = byName.get(key) ?? byLowerCaseName.get(key.toLowerCase());
    if (found) return materialOfEntry(found.entry, found.dialect, context);
    if (name !== '' && !anyMissing) reportMissing(`no material library defines "${name}"`, offset);
    return createMaterial(name || NO_MATERIAL);
  });
  if (materials.every(({ opacity }) => opacity === 0)) warn('nothing can be seen: every material has "d 0"');
  return materials;
}
