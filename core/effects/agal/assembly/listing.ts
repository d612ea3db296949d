import { type Diagnostic, InputError } from '../../../diagnostic.ts';
import { enforceLimit } from '../../../limits.ts';
import { STAGE_NAMES, type StageName } from '../../../shaders/program.ts';
import { EFFECT_LIMITS } from '../../limits.ts';
import { type Instruction, operandsOf, type Shader } from './instruction.ts';
import { opcodeNamed } from './opcodes.ts';
import { LONGEST_LINE, parseLine, type Line } from './parse-line.ts';
import { VERSIONS } from './registers.ts';
import { lowestVersion } from './validate.ts';

/** A page's line numbers, where they were copied in front of the code. */
const LINE_NUMBER = /^\s*\d+[.:)]?(?=\s|$)/;
/** `// @vertex 2`, or `part vertex 2` as Away3D writes it. */
const MARKER = /^\s*(?:\/\/\s*@|part\s+)(vertex|fragment)\b\s*(\d*)/;
const WORD_AND_REGISTER = /^\s*\w{2,4}[\s,]+(?:(?:v[actoi]?|f[ctsoi]|i)\d+|op|oc|vo|fo|fd|od)(?:\.\w+)?\s*,/i;

export function linesOf(text: string, file: string): Line[] {
  const texts = text.split(/\r\n?|\n/, EFFECT_LIMITS.agalLines.most + 1);
  enforceLimit(EFFECT_LIMITS.agalLines, texts.length, { file });
  return texts.map((each, at) => ({
    text: each.slice(0, LONGEST_LINE).replace(LINE_NUMBER, (number) => ' '.repeat(number.length)),
    placeAt: (offset) => ({ file, line: at + 1, column: offset + 1 }),
  }));
}

/** True for an instruction, even a mistyped one, and false for prose. */
function looksLikeCode(text: string): boolean {
  const [word, operand = ''] = text
    .split('//')[0]
    .trim()
    .split(/[\s,]+/);
  const opcode = opcodeNamed(word);
  if (opcode?.sources === 0) return operand === '';
  return WORD_AND_REGISTER.test(text) || (opcode !== undefined && /^([a-z]{1,2}\d+|o[pcd]|[vf][a-z]?)\b/.test(operand));
}

/** Its destination tells best. Only a fragment program reads varyings. Nothing tells for `els` and `eif`. */
function stageOf(instruction: Instruction): StageName | undefined {
  const stage = operandsOf(instruction).find(({ bank }) => bank.stage)?.bank.stage;
  return stage ?? (instruction.sources.length > 0 ? 'fragment' : undefined);
}

/** The programs that the lines hold, the vertex program first. Prose before and after the code is left out. */
export function parseListing(lines: readonly Line[], found: Diagnostic[]): Shader[] {
  const isCode = lines.map(({ text }) => looksLikeCode(text));
  const [first, last] = [isCode.indexOf(true), isCode.lastIndexOf(true)];
  const programs: Record<StageName, Instruction[]> = { vertex: [], fragment: [] };
  const versions: Partial<Record<StageName, number>> = {};
  let marked: StageName | undefined;
  let stage: StageName = 'fragment';
  for (const [at, line] of lines.entries()) {
    const marker = MARKER.exec(line.text);
    if (marker) {
      marked = marker[1] === 'vertex' ? 'vertex' : 'fragment';
      versions[marked] = marker[2] ? Number(marker[2]) : undefined;
      if (!VERSIONS.includes(versions[marked] ?? 1)) throw new InputError('AGAL has versions 1 to 3', line.placeAt(0));
    } else if (at >= first && at <= last && line.text.trim() !== 'endpart') {
      const instruction = parseLine(line, found);
      if (!instruction) continue;
      stage = marked ?? stageOf(instruction) ?? stage;
      programs[stage].push(instruction);
    }
  }
  const usual = versions.vertex ?? versions.fragment ?? lowestVersion(Object.values(programs));
  return STAGE_NAMES.filter((each) => programs[each].length > 0).map((each) => ({
    stage: each,
    version: versions[each] ?? usual,
    instructions: programs[each],
  }));
}
