import { formatPlace } from '../../core/diagnostic.ts';
import { readActionScript } from '../../core/effects/agal/actionscript/read-actionscript.ts';
import { readAgal } from '../../core/effects/agal/read-agal.ts';
import type { Effect } from '../../core/effects/effect.ts';
import { type Contents, memoryFiles } from './files.ts';

export const PLACED = 'm44 op, va0, vc0';

/** Reads the first of the files, or a text as `/a.agal`. */
export function openAgal(given: string | Contents) {
  const contents = typeof given === 'string' ? { '/a.agal': given } : given;
  const [file] = Object.keys(contents);
  const files = memoryFiles(contents);
  const read = file.endsWith('.as') ? readActionScript : readAgal;
  const { effects, diagnostics } = read(files.read(file, { most: Infinity, text: '' }), { file, files, choices: {} });
  const problems = diagnostics.map((each) => `${formatPlace(each)} ${each.severity}: ${each.message}`);
  return { effects, effect: effects[0], problems };
}

export const passOf = (effect: Effect) => effect.techniques[0].passes[0];

/** By name: a number parameter's source, or a texture's slot. */
export const sourcesOf = ({ parameters }: Effect) =>
  Object.fromEntries(parameters.map((each) => [each.name, each.kind === 'numbers' ? each.source : each.slot]));

/** By register: the first attribute of the mesh that fills it. */
export function attributesOf(effect: Effect) {
  const lines = passOf(effect).program.vertex.text.matchAll(/vec4 (va\d+) = (?:vec4\()?(\w+)/g);
  return Object.fromEntries([...lines].map(([, register, attribute]) => [register, attribute]));
}

export const listingOf = ({ binary }: Effect) =>
  binary!.fields.map(({ label }) => label).filter((label) => !label.includes('program'));
