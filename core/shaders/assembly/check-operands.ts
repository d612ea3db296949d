import { countOf } from '../../diagnostic.ts';
import { OPCODES, type Opcode } from './opcodes.ts';
import { componentsOf, isRegister, type Instruction, type Operand, type Register } from './parse.ts';
import { hasPhases, PROFILES, USAGE, type Profile } from './profiles.ts';

/** The reasons why something is wrong, among checks that passed. */
type Faults = (string | false | undefined)[];

const BIT_OPERATION = /^(?:and|or|xor|not|sh[lr]|[iu](?:sh[lr]|add|mul|div))$/;

function whyMissing(name: string, profile: Profile): string {
  const opcode = OPCODES.get(name);
  const start = `'${name}' is not an instruction of ${profile.name}`;
  if (BIT_OPERATION.test(name))
    return `${start}: its registers hold fractions, and it has no integer or bit operations`;
  if (!opcode) return start;
  if (opcode.isTexture && profile.stage === 'vertex') return `${start}: a vertex shader cannot read textures`;
  const owners = PROFILES.filter((other) => opcode.profiles.test(other.name)).map((other) => other.name);
  return `${start}, only of ${owners.join(', ')}`;
}

function whyNotRegister(operand: Exclude<Operand, Register>, { stage }: Profile): string {
  if (operand.kind === 'unknown') return operand.text ? `'${operand.text}' is not a register` : 'an operand is missing';
  const isTooLarge = stage === 'fragment' && Math.abs(operand.value) > 1;
  const range = isTooLarge ? ', and it is outside the -1 to 1 that a constant can hold' : '';
  return `the literal ${operand.text} cannot be an operand: a number must come from a constant register, set with 'def'${range}`;
}

function checkRegister({ text, file, number, indexes }: Register, profile: Profile, rows = 1): Faults {
  const known = profile.registers.get(file);
  if (!known) {
    const reason = file === 't' ? ': texture registers belong to pixel shaders' : '';
    return [`${profile.name} has no register ${text}${reason}`];
  }
  const canIndex = profile.stage === 'vertex' && file === 'c';
  const isOutside = number + rows > known.count || (number < 0 && indexes.length === 0);
  return [
    isOutside && `${text} is out of range: ${profile.name} has ${countOf(known.count, `'${file}' register`)}`,
    indexes.length > 0 && !canIndex && `${text} cannot be indexed: only a vertex shader's constants can`,
    indexes.length > 0 &&
      canIndex &&
      indexes.join() !== 'a0.x' &&
      `${text} must be indexed through the address register, as c[a0.x + ${number}]`,
  ];
}

function checkResult(result: Register, profile: Profile): Faults {
  const { text, file, sign, modifier, lanes = 'xyzw' } = result;
  const mask = componentsOf(lanes) ?? '?';
  const isMask = /^x?y?z?w?$/.test(mask);
  const isCoarse = profile.stage === 'fragment' && !hasPhases(profile);
  return [
    ...checkRegister(result, profile),
    profile.registers.get(file)?.access === 'read' && `${text} cannot be written`,
    Boolean(sign || modifier) && `${text} is written, so it cannot have a sign or a modifier`,
    !isMask && `.${lanes} is not a write mask: use x, y, z, w or r, g, b, a, in that order`,
    isMask &&
      isCoarse &&
      !/^(?:xyzw?|w)$/.test(mask) &&
      `${profile.name} can write only .rgb, .a or both, not .${lanes}`,
  ];
}

function checkSource(source: Register, profile: Profile, opcode: Opcode | undefined, rows?: number): Faults {
  const { text, file, sign, modifier, lanes = 'xyzw' } = source;
  const swizzle = componentsOf(lanes);
  const isArithmetic = opcode !== undefined && !opcode.isTexture;
  return [
    ...checkRegister(source, profile, rows),
    profile.registers.get(file)?.access === 'write' && `${text} can be written, but not read`,
    sign === '1-' && profile.stage === 'vertex' && `${profile.name} has no '1-' modifier`,
    modifier && !profile.sourceModifiers.includes(modifier) && `${profile.name} has no source modifier _${modifier}`,
    isArithmetic && /^d[zbwa]$/.test(modifier ?? '') && `only texld and texcrd can divide with _${modifier}`,
    !swizzle && `.${lanes} is not a swizzle: use up to four of x, y, z, w or of r, g, b, a`,
    swizzle &&
      profile.stage === 'fragment' &&
      !/^(?:(.)\1*|xyzw?|xyww?|xy)$/.test(swizzle) &&
      `${profile.name} cannot reorder components, as .${lanes} does; it can only repeat one`,
    isArithmetic &&
      hasPhases(profile) &&
      file === 't' &&
      `${text} holds coordinates in ps.1.4: bring it into an r register with texld or texcrd first`,
  ];
}

function checkTextureOperands({ name, operands }: Instruction, profile: Profile): Faults {
  const [first, second] = operands;
  if (!isRegister(first) || (name === 'texkill' && first.file === 't')) return [];
  const wanted = hasPhases(profile) ? 'r' : 't';
  if (first.file !== wanted) return [`'${name}' works on '${wanted}' registers, not on ${first.text}`];
  if (!isRegister(second)) return [];
  return hasPhases(profile)
    ? [!['r', 't'].includes(second.file) && `${second.text} cannot give coordinates: use a t or an r register`]
    : [(second.file !== 't' || second.number >= first.number) && `'${name}' must read an earlier stage's t register`];
}

function checkDeclaration({ name, suffixes, operands }: Instruction, profile: Profile): Faults {
  const [first, ...rest] = operands;
  const isPlain = (file: string): boolean => isRegister(first) && first.file === file && first.indexes.length === 0;
  const range = isRegister(first) ? checkRegister(first, profile) : [];
  if (name === 'def') {
    const hasNumbers = rest.length === 4 && rest.every((each) => each.kind === 'number' && Math.abs(each.value) < 1e39);
    return [...range, !(isPlain('c') && hasNumbers) && "'def' takes a constant register and four numbers"];
  }
  if (profile.stage === 'fragment') return [whyMissing(name, profile)];
  return [
    ...range,
    !USAGE.test(suffixes.join('_')) && `dcl_${suffixes.join('_')} names no vertex input, such as dcl_position`,
    !(isPlain('v') && rest.length === 0) && "'dcl' takes one v register",
  ];
}

/** `texkill` and `texdepth` read their only operand. */
export function readsFirstOperand({ name }: Instruction): boolean {
  return name === 'texkill' || name === 'texdepth';
}

/** All that is wrong with one instruction on its own. One that the profile lacks still has its operands checked. */
export function checkOperands(instruction: Instruction, profile: Profile): Faults {
  const { name, suffixes, operands, isPaired } = instruction;
  if (name === 'def' || name === 'dcl') return checkDeclaration(instruction, profile);
  if (name === 'nop' || (name === 'phase' && hasPhases(profile)))
    return [operands.length > 0 && `'${name}' takes no operands`];
  const listed = OPCODES.get(name);
  const opcode = listed?.profiles.test(profile.name) ? listed : undefined;
  return [
    !opcode && whyMissing(name, profile),
    opcode &&
      operands.length !== opcode.sources + 1 &&
      `'${name}' takes ${countOf(opcode.sources + 1, 'operand')}, not ${operands.length}`,
    isPaired && profile.stage === 'vertex' && "only a pixel shader can pair instructions with '+'",
    ...suffixes.map((each) => !profile.resultModifiers.includes(each) && `${profile.name} has no modifier _${each}`),
    ...(opcode?.isTexture ? checkTextureOperands(instruction, profile) : []),
    ...operands.flatMap((operand, at) => {
      if (!isRegister(operand)) return [whyNotRegister(operand, profile)];
      return at === 0 && !readsFirstOperand(instruction)
        ? checkResult(operand, profile)
        : checkSource(operand, profile, opcode, at === 2 ? opcode?.rows : 1);
    }),
  ];
}
