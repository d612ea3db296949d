import { inspect } from 'node:util';
import { orUndefined } from '../../core/or-undefined.ts';
import { SELECTOR_FORMS } from '../../core/recipe/region.ts';
import { BAKE_SETTINGS, BAKE_SWITCH } from '../../core/recipe/bake-settings.ts';
import { BUDGET_SETTINGS } from '../../core/recipe/budget-settings.ts';
import { EXPORT_SETTINGS } from '../../core/recipe/export-settings.ts';
import { NAME, REGIONS, RULE_NAMES, suggestionFor, SWITCH } from '../../core/recipe/kinds.ts';
import { MASK_SETTINGS, SHARED_WITH_BAKE } from '../../core/recipe/paint-settings.ts';
import { selectorsIn } from '../../core/recipe/region-flags.ts';
import type { SettingsTable } from '../../core/recipe/setting.ts';
import { LIVERY_SETTINGS } from '../../core/recipe/view-settings.ts';
import { didYouMean } from '../../core/suggest.ts';
import { isFolder } from '../files/disk-files.ts';
import { DrydockError } from './errors.ts';
import { asText, DEVICE, kindsOf, THREADS } from './options.ts';
import type { BakeKinds, BakeOptions, CheckOptions, ConvertOptions, MaskOptions, OpenOptions, Path } from './types.ts';

// A caller may have no compiler. For the command line, Commander makes these checks.

interface Rule {
  accepts: (value: unknown) => boolean;
  expects: string;
  options?: readonly string[];
}

type Rules<Options> = Record<keyof Options, Rule>;

const isPath = (value: unknown): value is Path =>
  (typeof value === 'string' || value instanceof URL) && Boolean(orUndefined(() => asText(value)));

const PATH: Rule = { accepts: isPath, expects: 'a path or a file: URL' };
const CALLBACK: Rule = { accepts: (value) => typeof value === 'function', expects: 'a function' };

const areTexts = (value: unknown): boolean => [value].flat().every((each) => typeof each === 'string');

const rulesOf = <Table extends SettingsTable>(table: Table): Rules<Table> =>
  Object.fromEntries<Rule>(Object.entries(table).map(([name, { kind }]) => [name, kind])) as Rules<Table>;

const open: Rules<OpenOptions> = {
  root: { accepts: (value) => isPath(value) && isFolder(asText(value)), expects: 'a folder that exists' },
  map: { accepts: areTexts, expects: 'a string of the form [MATERIAL:]SLOT=FILE, or a list of them' },
  signal: { accepts: (value) => value instanceof AbortSignal, expects: 'an AbortSignal' },
  onProgress: CALLBACK,
};

const { kinds, bakeUvSet, bakeMaterial, vertex, eachPlace, ...bakeRules } = rulesOf(BAKE_SETTINGS);
const KINDS: Rule = { ...kinds, accepts: (value) => areTexts(value) && kinds.accepts(kindsOf(value as BakeKinds)) };

const howToBake = {
  ...open,
  ...bakeRules,
  uvSet: {
    ...bakeUvSet,
    accepts: (value: unknown) => bakeUvSet.accepts(typeof value === 'number' ? String(value) : value),
  },
  material: bakeMaterial,
  high: PATH,
  cage: PATH,
  raw: SWITCH,
  threads: THREADS,
  device: DEVICE,
  force: SWITCH,
};

const bake: Rules<BakeOptions> = { ...howToBake, kind: KINDS };

const WHAT: Rule = {
  accepts: (value) => selectorsIn(value) !== undefined,
  expects: `${SELECTOR_FORMS}, or a list of them`,
};

const mask: Rules<MaskOptions> = {
  ...open,
  ...rulesOf({ ...MASK_SETTINGS, ...SHARED_WITH_BAKE, ...LIVERY_SETTINGS }),
  livery: NAME,
  force: SWITCH,
  primaryFrom: WHAT,
  secondaryFrom: WHAT,
  unpainted: WHAT,
  regions: { accepts: (value) => value === false || REGIONS.accepts(value), expects: `false or ${REGIONS.expects}` },
};

const convert: Rules<ConvertOptions> = {
  ...howToBake,
  ...mask,
  bake: KINDS,
  vertex,
  eachPlace,
  ...rulesOf({ ...EXPORT_SETTINGS, ...BAKE_SWITCH }),
  variant: NAME,
  depfile: PATH,
  watch: SWITCH,
  onStart: CALLBACK,
  onFile: CALLBACK,
  onEnd: CALLBACK,
};

const { textureSizeBudget, ...budgets } = rulesOf(BUDGET_SETTINGS);

const check: Rules<CheckOptions> = {
  ...open,
  strict: SWITCH,
  ...budgets,
  maxTextureSize: textureSizeBudget,
  ignore: { ...RULE_NAMES, accepts: (value) => RULE_NAMES.accepts([value].flat()) },
  choose: {
    accepts: (value) => areTexts(value instanceof Object ? Object.values(value) : value),
    expects: 'an object of names and options, or strings of the form NAME=OPTION',
  },
  onFile: CALLBACK,
};

export const OPTIONS = { open, bake, mask, convert, check };

function refuse(what: string, expects: string, value: unknown, hint = ''): never {
  const shown = value instanceof URL ? value.href : inspect(value, { depth: 1, breakLength: Infinity });
  throw new DrydockError('usage', `${what} must be ${expects}, not ${shown}${hint}`);
}

export function checkedPath(what: string, value: unknown): string {
  return isPath(value) ? asText(value) : refuse(what, PATH.expects, value);
}

export function checkedPaths(what: string, value: unknown): string[] {
  const paths = [value].flat();
  if (paths.length > 0 && paths.every(isPath)) return paths.map(asText);
  return refuse(what, `${PATH.expects}, or a list of one or more`, value);
}

/** Those that are given, with each URL as a path, since only that can cross to another thread. */
export function checkedOptions<Options extends OpenOptions>(work: keyof typeof OPTIONS, options: Options): Options {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    refuse(`the options of ${work}`, 'an object', options);
  const rules = new Map<string, Rule>(Object.entries(OPTIONS[work]));
  const given = Object.entries<unknown>(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    const rule = rules.get(name);
    if (!rule) throw new DrydockError('usage', `${work} has no option "${name}"${hintFor(name, rules)}`);
    if (!rule.accepts(value)) refuse(`"${name}"`, rule.expects, value, suggestionFor(rule, value));
  }
  const plain = given.map(([name, value]) => [name, value instanceof URL ? asText(value) : value]);
  return Object.fromEntries(plain) as Options;
}

function hintFor(name: string, rules: Map<string, Rule>): string {
  const negated = name.replace(/^no-?(.)/, (_, letter: string) => letter.toLowerCase());
  if (rules.get(negated) === SWITCH) return `: write "${negated}: false"`;
  return didYouMean(name, [...rules.keys()]) || `: it takes ${[...rules.keys()].join(', ')}`;
}
