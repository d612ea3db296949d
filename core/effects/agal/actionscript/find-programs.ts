import { type Stage, STAGES } from '../assembly/registers.ts';
import type { Survey } from './survey.ts';
import { join, type Text, textAt, type Value } from './values.ts';

export interface Found {
  stage: Stage;
  text: Text;
  name?: string;
}

export type Pair = Partial<Record<Stage, Found>>;

const WRITES_OUTPUT: Record<Stage, RegExp> = {
  vertex: /(?<![\w/])[a-z]\w\w[ \t]+(op|vo)0?[.,\s]/,
  fragment: /(?<![\w/])[a-z]\w\w[ \t]+(oc|fo)0?[.,\s]/,
};

/** A string is a program when it writes an output. An array of lines counts too, as something else may join it. */
function programIn(value: Value): Found | undefined {
  const isLines = value.kind === 'list' && value.items.some(({ kind }) => kind === 'text');
  const text = isLines ? join(value, textAt('\n', 0), 0) : value;
  if (text.kind !== 'text') return undefined;
  const stages = STAGES.filter((stage) => WRITES_OUTPUT[stage].test(text.text));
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

/** Two programs that are passed to one call belong together, and the rest find their partners by their varyings. */
export function findPairs({ calls, results }: Survey): Pair[] {
  const known = new Map<string, Found>();
  const passed = new Set<Found>();
  const meet = (value: Value): Found[] => {
    const program = programIn(value);
    if (program && !known.has(codeOf(program))) known.set(codeOf(program), program);
    return program ? [known.get(codeOf(program)) ?? program] : [];
  };
  const pairs: Pair[] = [];
  for (const { name, values } of calls) {
    // An array's own methods are given pieces.
    const programs = /\.(push|unshift|splice)$/.test(name) ? [] : values.flatMap(meet);
    for (const program of programs) passed.add(program);
    const [vertex, fragment] = STAGES.map((stage) => programs.find((program) => program.stage === stage));
    const owner = /(\w+)\.upload$/.exec(name)?.[1];
    if (vertex && fragment) pairs.push({ vertex, fragment: owner ? { ...fragment, name: owner } : fragment });
  }
  for (const [value, name] of new Map(results.toReversed().map((result) => [result.value, result.name]))) {
    for (const program of meet(value)) program.name ??= name.replace(/\.agalcode$/, '');
  }
  const codes = [...known.keys()];
  const isPiece = (code: string): boolean => codes.some((other) => other !== code && other.includes(code));
  const whole = [...known]
    .filter(([code, program]) => passed.has(program) || !isPiece(code))
    .map(([, program]) => program);
  const inOrder = whole.sort((a, b) => offsetOf(a) - offsetOf(b));
  for (const stage of STAGES.toReversed()) {
    for (const program of inOrder.filter((each) => each.stage === stage)) {
      if (pairs.some((pair) => pair[stage]?.text === program.text)) continue;
      const partner = partnerOf(program, inOrder);
      pairs.push({ [stage]: program, ...(partner && { [partner.stage]: partner }) });
    }
  }
  return pairs;
}
