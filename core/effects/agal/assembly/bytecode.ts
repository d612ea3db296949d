import { InputError, type Place } from '../../../diagnostic.ts';
import { STAGE_NAMES, type StageName } from '../../../shaders/program.ts';
import type { Effect } from '../../effect.ts';
import { formatInstruction } from './disassemble.ts';
import type { Instruction, Operand, Shader } from './instruction.ts';
import { OPCODES } from './opcodes.ts';
import { ALL_LANES, type Bank, bankWithCode, MOST_INSTRUCTIONS, type Register, VERSIONS } from './registers.ts';
import { flagOf } from './sampler-flags.ts';

const [MAGIC, STAGE_MARK] = [0xa0, 0xa1];
const HEADER_BYTES = 7;
const INSTRUCTION_BYTES = 24;
const DESTINATION_AT = 4;
const SOURCES_AT = [8, 16];
const INDIRECT = 0x80;

const littleEndian = (value: number, length: number): number[] =>
  Array.from({ length }, (_, at) => (value >> (8 * at)) & 255);

function encodeSource(source: Operand | undefined, sampling: Instruction['sampling']): number[] {
  if (!source) return Array<number>(8).fill(0);
  const { number, index, lanes } = source;
  if (sampling && source.bank.kind === 'sampler') {
    return [...littleEndian(number, 2), sampling.bias & 255, 0, ...littleEndian(sampling.flags | source.bank.code, 4)];
  }
  const swizzle = lanes.reduce((bits, lane, at) => bits | (lane << (2 * at)), 0);
  return index
    ? [...littleEndian(index.number, 2), number, swizzle, source.bank.code, index.bank.code, index.lane, INDIRECT]
    : [...littleEndian(number, 2), 0, swizzle, source.bank.code, 0, 0, 0];
}

function encodeInstruction({ opcode, destination, sources, sampling }: Instruction): number[] {
  const mask = destination?.lanes.reduce((bits, lane) => bits | (1 << lane), 0) ?? 0;
  return [
    ...littleEndian(opcode.code, 4),
    ...(destination ? [...littleEndian(destination.number, 2), mask, destination.bank.code] : [0, 0, 0, 0]),
    ...encodeSource(sources.at(0), sampling),
    ...encodeSource(sources.at(1), sampling),
  ];
}

/** The programs end to end. */
export function encode(shaders: readonly Shader[]): NonNullable<Effect['binary']> {
  const parts = shaders.flatMap(({ stage, version, instructions }) => [
    {
      label: `${stage} program, version ${version}`,
      bytes: [MAGIC, ...littleEndian(version, 4), STAGE_MARK, STAGE_NAMES.indexOf(stage)],
    },
    ...instructions.map((each) => ({ label: formatInstruction(each), bytes: encodeInstruction(each) })),
  ]);
  return {
    bytes: parts.flatMap(({ bytes }) => bytes),
    fields: parts.map(({ label, bytes }) => ({ label, length: bytes.length })),
  };
}

/** Text may start with A0 too, which is a no-break space in Latin-1, but it has no zeros. */
export const isBytecode = (bytes: Uint8Array): boolean => bytes[0] === MAGIC && bytes[4] === 0;

function decodeInstruction(view: DataView, stage: StageName, place: Place, fail: (why: string) => never): Instruction {
  const bankAt = (at: number): Bank =>
    bankWithCode(view.getUint8(at), stage) ?? fail(`a ${stage} program has no register of type ${view.getUint8(at)}`);
  const registerAt = (at: number, typeAt: number): Register => ({
    bank: bankAt(typeAt),
    number: view.getUint16(at, true),
  });
  const code = view.getUint32(0, true);
  const opcode = OPCODES.find((each) => each.code === code) ?? fail(`0x${code.toString(16)} is no opcode`);
  const sources = SOURCES_AT.slice(0, opcode.sources).map((at): Operand => {
    const register = registerAt(at, at + 4);
    if (register.bank.kind === 'sampler') return { ...register, lanes: ALL_LANES, place };
    const lanes = ALL_LANES.map((lane) => (view.getUint8(at + 3) >> (2 * lane)) & 3);
    if (!(view.getUint8(at + 7) & INDIRECT)) return { ...register, lanes, place };
    const index = { ...registerAt(at, at + 5), lane: view.getUint8(at + 6) & 3 };
    return { bank: register.bank, number: view.getUint8(at + 2), index, lanes, place };
  });
  const instruction: Instruction = { opcode, sources, place };
  if (opcode.hasDestination) {
    const lanes = ALL_LANES.filter((lane) => view.getUint8(DESTINATION_AT + 2) & (1 << lane));
    if (lanes.length === 0) fail('the destination has an empty mask');
    instruction.destination = { ...registerAt(DESTINATION_AT, DESTINATION_AT + 3), lanes, place };
  }
  if (opcode.name === 'tex') {
    const flags = view.getInt32(SOURCES_AT[1] + 4, true) & ~255;
    if (!flagOf(flags, 'dimension')) fail('the sampler is neither 2d, cube nor 3d');
    instruction.sampling = { flags, bias: view.getInt8(SOURCES_AT[1] + 2) };
  }
  return instruction;
}

/** One program, or two end to end. The line of an instruction is the one that it has in the file's disassembly. */
export function decode(bytes: Uint8Array, file: string): Shader[] {
  const shaders: Shader[] = [];
  let at = 0;
  let line = 0;
  const fail = (why: string): never => {
    throw new InputError(`at byte ${at}: ${why}`, { file });
  };
  const next = (length: number, what: string): DataView =>
    at + length <= bytes.length
      ? new DataView(bytes.buffer, bytes.byteOffset + at, length)
      : fail(`the file ends in the middle of ${what}`);

  while (at < bytes.length) {
    const header = next(HEADER_BYTES, 'a header');
    if (header.getUint8(0) !== MAGIC || header.getUint8(5) !== STAGE_MARK) fail('this is no header of AGAL bytecode');
    const version = header.getUint32(1, true);
    if (!VERSIONS.includes(version)) fail(`AGAL has versions 1 to 3, and this is ${version}`);
    const stage = STAGE_NAMES.at(header.getUint8(6)) ?? fail('this is neither a vertex nor a fragment program');
    if (shaders.some((shader) => shader.stage === stage)) fail(`here is a second ${stage} program`);
    const instructions: Instruction[] = [];
    shaders.push({ stage, version, instructions });
    line++;
    for (at += HEADER_BYTES; at < bytes.length && bytes[at] !== MAGIC; at += INSTRUCTION_BYTES) {
      const most = Math.max(...MOST_INSTRUCTIONS);
      if (instructions.length === most) fail(`a program has at most ${most} instructions`);
      const view = next(INSTRUCTION_BYTES, 'an instruction');
      instructions.push(decodeInstruction(view, stage, { file, line: ++line }, fail));
    }
  }
  return shaders;
}
