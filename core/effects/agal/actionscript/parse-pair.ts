import { errorOf, hasErrors, warning, type Diagnostic, type Place } from '../../../diagnostic.ts';
import { STAGE_NAMES, type StageName } from '../../../shaders/program.ts';
import { type Instruction, operandsOf, type ShaderPair } from '../assembly/instruction.ts';
import { type Line, parseLine } from '../assembly/parse-line.ts';
import { nameOf } from '../assembly/registers.ts';
import { lowestVersion } from '../assembly/validate.ts';
import { HOLE } from './values.ts';

const FLAGS = new RegExp(`<.*|(?<=fs\\d{1,2}\\s{0,4})${HOLE}`);
const LEADING_HOLES = new RegExp(`^\\s*${HOLE}[\\s${HOLE}]*`);

/** Sampler flags, and whole lines, that only the running program knows can be done without. Operands cannot. */
function parseProgram(lines: readonly Line[], found: Diagnostic[]): Instruction[] {
  return lines.flatMap((line) => {
    const blank = (part: string): string => part.replaceAll(HOLE, ' ');
    const code = line.text.split('//')[0];
    if (LEADING_HOLES.test(code)) {
      found.push(warning('code that is made elsewhere is left out here', line.placeAt(code.indexOf(HOLE))));
    }
    const text = code.replace(LEADING_HOLES, blank).replace(FLAGS, blank);
    if (!text.includes(HOLE)) return parseLine({ ...line, text }, found) ?? [];
    const message = 'this operand is known only when the ActionScript runs';
    found.push(errorOf(message, line.placeAt(text.indexOf(HOLE))));
    return [];
  });
}

/** For a class that leaves one stage to its base class: the plainest program that fits the other. */
function standIn(missing: StageName, other: readonly Instruction[]): string[] {
  const operands = other.flatMap(operandsOf).filter(({ bank }) => bank.kind === 'varying');
  const varyings = [...new Set(operands.map((operand) => nameOf(operand)))];
  if (missing === 'vertex') return ['m44 op, va0, vc0', ...varyings.map((name, at) => `mov ${name}, va${at + 1}`)];
  return [varyings.length > 0 ? `tex oc, ${varyings[0]}, fs0 <2d,linear,repeat>` : 'mov oc, fc0'];
}

/** Away3D puts code in front of a pass's own, which leaves the position in vt0 and the normal in vt1. */
function animatorCode(vertex: readonly Instruction[]): string[] {
  return [0, 1].flatMap((number) => {
    const isIt = (operand: Instruction['sources'][number]): boolean => nameOf(operand) === `vt${number}`;
    const first = vertex.find((instruction) => operandsOf(instruction).some(isIt));
    return first?.sources.some(isIt) ? [`mov vt${number}, va${number}`] : [];
  });
}

/** Undefined when there are errors. Code that the file leaves to others is supplied, and said to be at `place`. */
export function parsePair(
  lines: Partial<Record<StageName, Line[]>>,
  { place, isAway3dPass }: { place: Place; isAway3dPass: boolean },
  found: Diagnostic[],
): ShaderPair | undefined {
  const own = STAGE_NAMES.map((stage) => parseProgram(lines[stage] ?? [], found));
  if (hasErrors(found)) return undefined;
  const supply = (texts: string[], why: string): Instruction[] => {
    if (texts.length > 0) found.push(warning(`${why}: ${texts.join('; ')}`, place));
    return texts.flatMap((text) => parseLine({ text, placeAt: () => place }, found) ?? []);
  };
  const [vertex, fragment] = STAGE_NAMES.map((stage, at) =>
    lines[stage] ? own[at] : supply(standIn(stage, own[1 - at]), `this stands in for a ${stage} program`),
  );
  if (isAway3dPass) vertex.unshift(...supply(animatorCode(vertex), "this stands in for the animator's code"));
  const version = lowestVersion([vertex, fragment]);
  return {
    vertex: { stage: 'vertex', version, instructions: vertex },
    fragment: { stage: 'fragment', version, instructions: fragment },
  };
}
