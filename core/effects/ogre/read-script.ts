import { errorOf, warning, type Diagnostic } from '../../diagnostic.ts';
import { noSuchName } from '../../suggest.ts';
import type { EffectContext, EffectFile } from '../effect.ts';
import { joinParts, readPart } from '../problems.ts';
import { keywordsIn } from './keywords.ts';
import { lowerMaterial } from './lower.ts';
import { Resources } from './resources.ts';
import { findNamed, impliedObject, nameOf, type Statement } from './script.ts';

/** Each material of a script is an effect. A script with none shows each of its programs on a plain pass. */
export function readOgreScript(_bytes: Uint8Array, context: EffectContext): EffectFile {
  const { file, choices, only } = context;
  const resources = new Resources(context);
  const { statements } = resources.scriptIn(file);
  const diagnostics: Diagnostic[] = statements
    .filter(({ keyword }) => keyword !== 'set' && !keywordsIn('')?.has(keyword))
    .map(({ keyword, place }) => warning(`"${keyword}" means nothing at the top of a script, so it is ignored`, place));
  const objects = statements.filter(({ children, isAbstract }) => children && !isAbstract);
  const own = objects.filter(({ keyword }) => keyword === 'material');
  const materials =
    own.length > 0
      ? own
      : objects.filter(({ keyword }) => /^(vertex|fragment)_program$/.test(keyword)).map(materialAround);
  const names = [...new Set(materials.map(nameOf))];
  const asked = only?.name === undefined ? undefined : findNamed(materials, only.name);
  if (only?.name !== undefined && !asked)
    return { effects: [], names, diagnostics: [errorOf(noSuchName('material', only.name, 'file', names), { file })] };

  const parts = new Map<string, EffectFile>();
  for (const material of asked ? [{ ...asked, values: [only?.name ?? ''] }] : materials) {
    const name = nameOf(material);
    if (parts.has(name)) {
      diagnostics.push(warning(`"${name}" is defined twice, and the first counts`, material.place));
      continue;
    }
    const part = readPart(name, file, () => lowerMaterial(material, resources, choices));
    parts.set(name, part);
    if (only && part.effects.length > 0) break;
  }
  return { ...joinParts([{ effects: [], diagnostics }, ...parts.values()]), names };
}

function materialAround(program: Statement): Statement {
  const { place } = program;
  const values = [nameOf(program)];
  const reference = { ...impliedObject(`${program.keyword}_ref`, place), values };
  const technique = impliedObject('technique', place, impliedObject('pass', place, reference));
  return { ...impliedObject('material', place, technique), values };
}
