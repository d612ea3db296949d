import { errorOf, warning, type Diagnostic, type Place } from '../../diagnostic.ts';
import { readsFirstOperand } from './check-operands.ts';
import { OPCODES } from './opcodes.ts';
import { isRegister, nameOf, type Instruction } from './parse.ts';
import { customaryUsage, hasPhases, type Profile } from './profiles.ts';

/** In each phase, the textures are read first. */
function* checkPhases(instructions: Instruction[], profile: Profile): Generator<Diagnostic> {
  let used = { texture: 0, arithmetic: 0 };
  let [rounds, isAfterArithmetic, hasMarker] = [1, false, false];
  for (const { name, isPaired, place } of instructions) {
    if (name === 'phase' && hasPhases(profile)) {
      if (hasMarker) yield errorOf("ps.1.4 has two phases, so it takes only one 'phase'", place);
      [used, rounds, isAfterArithmetic, hasMarker] = [{ texture: 0, arithmetic: 0 }, rounds + 1, false, true];
    }
    const opcode = OPCODES.get(name);
    if (!opcode?.profiles.test(profile.name)) {
      isAfterArithmetic ||= !opcode?.isTexture && !['def', 'dcl', 'nop', 'phase'].includes(name);
      continue;
    }
    const kind = opcode.isTexture ? 'texture' : 'arithmetic';
    if (opcode.isTexture && isAfterArithmetic) {
      const rule = hasPhases(profile)
        ? `ps.1.4 has two rounds of texture reads, with 'phase' between them, and this starts round ${++rounds} without one`
        : `${profile.name} reads all its textures first`;
      yield errorOf(`'${name}' follows arithmetic: ${rule}`, place);
    }
    isAfterArithmetic = !opcode.isTexture;
    if (!isPaired && used[kind]++ === profile.slots[kind])
      yield warning(`${profile.name} has room for only ${profile.slots[kind]} ${kind} instructions in a row`, place);
  }
}

/** Nothing is read before it is written, and the result is written. */
function* checkWrites(instructions: Instruction[], profile: Profile, start: Place): Generator<Diagnostic> {
  const filled = new Set<string>();
  const mustBeFilled = hasPhases(profile) ? ['r'] : ['r', profile.stage === 'vertex' ? 'v' : 't'];
  for (const instruction of instructions) {
    const { operands, place } = instruction;
    const firstSource = readsFirstOperand(instruction) && hasPhases(profile) ? 0 : 1;
    for (const source of operands.slice(firstSource).filter(isRegister)) {
      const name = source.indexes.includes('a0.x') ? 'a0' : nameOf(source);
      if (filled.has(name) || (name !== 'a0' && !mustBeFilled.includes(source.file))) continue;
      filled.add(name);
      yield source.file === 'v'
        ? warning(`${name} has no 'dcl', so it is taken to be ${customaryUsage(source.number)}`, place)
        : errorOf(`${name} is read before anything is written to it`, place);
    }
    if (isRegister(operands[0])) filled.add(nameOf(operands[0]));
  }
  if (!filled.has(profile.stage === 'vertex' ? 'opos0' : 'r0'))
    yield errorOf(`this shader never writes its result, ${profile.stage === 'vertex' ? 'oPos' : 'r0'}`, start);
}

function* checkNeighbours(instructions: Instruction[]): Generator<Diagnostic> {
  for (const [at, { name, isPaired, operands, place }] of instructions.entries()) {
    const before = at > 0 ? instructions[at - 1] : undefined;
    const isArithmetic = (each = ''): boolean => OPCODES.has(each) && !OPCODES.get(each)?.isTexture;
    if (isPaired && (before?.isPaired || !isArithmetic(before?.name) || !isArithmetic(name)))
      yield errorOf("'+' pairs two arithmetic instructions, one for the colour and one for alpha", place);
    const [result] = operands;
    const follows = OPCODES.get(name)?.follows ?? [];
    const isPrepared = follows.every((wanted, back) => {
      const earlier = at > back ? instructions[at - back - 1] : undefined;
      const its = earlier?.operands[0];
      return (
        earlier?.name === wanted && isRegister(its) && isRegister(result) && its.number === result.number - back - 1
      );
    });
    if (!isPrepared) yield errorOf(`'${name}' must follow ${follows.join(' and ')}, on the stages just before`, place);
  }
}

/** What is legal, but seldom meant. */
function* findSlips(instructions: Instruction[], profile: Profile): Generator<Diagnostic> {
  const coordinatesByStage = new Map<number, string>();
  for (const { name, operands, place } of instructions) {
    const [result, source] = operands;
    const isTooLarge = operands.some((each) => each.kind === 'number' && Math.abs(each.value) > 1);
    if (name === 'def' && profile.stage === 'fragment' && isTooLarge)
      yield warning(`${profile.name} clamps its constants to the range -1 to 1`, place);
    if (name === 'phase') coordinatesByStage.clear();
    if (name !== 'texld' || !hasPhases(profile) || !isRegister(result) || !isRegister(source)) continue;
    const earlier = coordinatesByStage.get(result.number) ?? nameOf(source);
    if (earlier !== nameOf(source))
      yield warning(
        `this reads the texture of stage ${result.number} again: ${result.text} picks the stage, and ${source.text} only the coordinates`,
        place,
      );
    coordinatesByStage.set(result.number, earlier);
  }
}

/** What is wrong with the instructions' order. `start` is where the version stands. */
export function checkFlow(instructions: Instruction[], profile: Profile, start: Place): Diagnostic[] {
  return [
    ...checkPhases(instructions, profile),
    ...checkWrites(instructions, profile, start),
    ...checkNeighbours(instructions),
    ...findSlips(instructions, profile),
  ];
}
