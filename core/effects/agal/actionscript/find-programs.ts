import { enforceLimit } from '../../../limits.ts';
import { STAGE_NAMES, type StageName } from '../../../shaders/program.ts';
import { EFFECT_LIMITS } from '../../limits.ts';
import type { Survey } from './survey.ts';
import { join, type Text, textAt, type Value } from './values.ts';

export interface Found {
  stage: StageName;
  text: Text;
  name?: string;
}

export type Pair = Partial<Record<StageName, Found>>;

const WRITES_OUTPUT: Record<StageName, RegExp> = {
  vertex: /(?<![\w/])[a-z]\w\w[ \t\u00a0]+(op|vo)0?[.,\s]/,
  fragment: /(?<![\w/])[a-z]\w\w[ \t\u00a0]+(oc|fo)0?[.,\s]/,
};

/** A string is a program when it writes an output. An array of lines counts too, as something else may join it. */
function programIn(value: Value): Found | undefined {
  const isLines = value.kind === 'list' && value.items.some(({ kind }) => kind === 'text');
  const text = isLines ? join(value, textAt('\n', 0), 0) : value;
  if (text.kind !== 'text') return undefined;
  const stages = STAGE_NAMES.filter((stage) => WRITES_OUTPUT[stage].test(text.text));
  return stages.length === 1 ? { stage: stages[0], text } : undefined;
}

function varyingsIn({ text }: Found): string[] {
  return text.text.replace(/\/\/.*/g, '').match(/(?<=\b(?:v|vi|fi))\d+\b/g) ?? [];
}

export const offsetOf = ({ text }: Found): number => text.offsets[text.text.search(/\S/)];
const codeOf = ({ text }: Found): string => text.text.replace(/\s+/g, '');

/** The nearest program of the other stage whose varyings fit, or failing that the nearest. */
function partnerOf(program: Found, all: readonly Found[]): Found | undefined {
  const distance = (other: Found): number => Math.abs(offsetOf(other) - offsetOf(program));
  const others = all.filter(({ stage }) => stage !== program.stage).sort((a, b) => distance(a) - distance(b));
  const fits = (other: Found): boolean => {
    const [written, read] = (program.stage === 'vertex' ? [program, other] : [other, program]).map(varyingsIn);
    return read.every((varying) => written.includes(varying));
  };
  return others.find(fits) ?? others.at(0);
}

interface Sighting {
  /** By their code. */
  programs: Map<string, Found>;
  /** Those that were passed to a call, which shows that they are whole. */
  passed: Set<Found>;
  /** Those that were passed to one call together. */
  pairs: Pair[];
}

function sight({ calls, results }: Survey): Sighting {
  const sighting: Sighting = { programs: new Map(), passed: new Set(), pairs: [] };
  const { programs, passed, pairs } = sighting;
  const meet = (value: Value): Found[] => {
    const program = programIn(value);
    if (!program) return [];
    const first = programs.get(codeOf(program)) ?? program;
    enforceLimit(EFFECT_LIMITS.agalPrograms, programs.set(codeOf(first), first).size);
    return [first];
  };
  // An array's own methods are given pieces.
  for (const { name, values } of calls.filter((call) => !/\.(push|unshift|splice)$/.test(call.name))) {
    const given = values.flatMap(meet);
    for (const program of given) passed.add(program);
    const [vertex, fragment] = STAGE_NAMES.map((stage) => given.find((program) => program.stage === stage));
    const owner = /\b(\w+)\.upload$/.exec(name)?.[1];
    if (vertex && fragment) pairs.push({ vertex, fragment: owner ? { ...fragment, name: owner } : fragment });
  }
  for (const [value, name] of new Map(results.toReversed().map((result) => [result.value, result.name]))) {
    for (const program of meet(value)) program.name ??= name.replace(/\.agalcode$/, '');
  }
  return sighting;
}

/** For each survey, its pairs. A program that no call pairs finds its partner by its varyings. */
export function findPairs(surveys: readonly Survey[]): Pair[][] {
  const sightings = surveys.map(sight);
  const codes = sightings.flatMap(({ programs }) => [...programs.keys()]);
  const isPiece = (code: string): boolean => codes.some((other) => other !== code && other.includes(code));
  return sightings.map(({ programs, passed, pairs }) => {
    const whole = [...programs.values()]
      .filter((program) => passed.has(program) || !isPiece(codeOf(program)))
      .sort((a, b) => offsetOf(a) - offsetOf(b));
    for (const program of STAGE_NAMES.toReversed().flatMap((stage) => whole.filter((each) => each.stage === stage))) {
      if (pairs.some((pair) => pair[program.stage]?.text === program.text)) continue;
      const partner = partnerOf(program, whole);
      pairs.push({ [program.stage]: program, ...(partner && { [partner.stage]: partner }) });
    }
    return pairs;
  });
}
