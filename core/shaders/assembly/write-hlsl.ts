import type { Place } from '../../diagnostic.ts';
import { readsFirstOperand } from './check-operands.ts';
import { OPCODES, type Opcode, type Terms } from './opcodes.ts';
import { componentsOf, isRegister, nameOf, type Instruction, type Register } from './parse.ts';
import { customaryUsage, hasPhases, type Profile } from './profiles.ts';
import { CONSTANT_BANKS, type StageSetup } from './translation.ts';

/** Every card has these, so an index may reach any of them. */
const INDEXED_CONSTANTS = 96;

const OUTPUTS: Record<string, string> = { opos: 'POSITION', od: 'COLOR', ot: 'TEXCOORD', ofog: 'FOG', opts: 'PSIZE' };
const SAMPLERS = { '2d': '2D', cube: 'CUBE', volume: '3D' };

const MODIFIERS: Record<string, (value: string) => string> = {
  bias: (value) => `(${value} - 0.5)`,
  bx2: (value) => `(2 * ${value} - 1)`,
  sat: (value) => `saturate(${value})`,
  ...Object.fromEntries(
    [2, 4, 8].flatMap((factor) => [
      [`x${factor}`, (value: string) => `(${value} * ${factor})`],
      [`d${factor}`, (value: string) => `(${value} / ${factor})`],
    ]),
  ),
  ...Object.fromEntries(['z', 'b', 'w', 'a'].map((by) => [`d${by}`, (value: string) => `(${value} / ${value}.${by})`])),
};

const lineMark = ({ line }: Place): string => `#line ${line}`;

/** Writes instructions that have passed the checks. Whatever they touch is declared. */
export class HlslWriter {
  readonly constants = new Set<number>();
  readonly samplers = new Set<number>();
  private readonly uniforms = new Set<string>();
  private readonly gates = new Set<string>();
  private readonly opening = new Set<string>();
  private readonly closing = new Set<string>();
  private readonly definitions = new Map<number, string>();
  private readonly usages = new Map<number, string>();
  private bankSize = 0;
  private isIndexed = false;

  constructor(
    private readonly profile: Profile,
    private readonly stages: (StageSetup | undefined)[],
  ) {}

  write(instructions: Instruction[], start: Place): string {
    for (const instruction of instructions) this.declare(instruction);
    const body = instructions.flatMap((instruction, at) => {
      const opcode = OPCODES.get(instruction.name);
      if (!opcode) return [];
      const [mark, { value, store }] = [lineMark(instruction.place), this.translate(instruction, opcode)];
      // Both of a pair read their sources before either writes.
      if (instructions.at(at + 1)?.isPaired)
        return [
          { at, text: `${mark}\nfloat4 held${at} = ${value};` },
          { at: at + 1.5, text: `${mark}\n${store(`held${at}`)}` },
        ];
      return [{ at, text: `${mark}\n${store(value)}` }];
    });
    if (this.profile.stage === 'fragment') {
      this.gates.add('out float4 colour : COLOR0');
      this.closing.add('colour = saturate(r0);');
    }
    const bank = this.bankSize > 0 ? [`float4 ${CONSTANT_BANKS[this.profile.stage]}[${this.bankSize}];`] : [];
    const head = [
      ...bank,
      ...this.uniforms,
      ...this.indexer(),
      `void main(${[...this.gates].join(', ')}) {`,
      ...this.opening,
    ];
    const framed = (lines: string[]): string[] => lines.flatMap((line) => [lineMark(start), line]);
    const steps = body.toSorted((a, b) => a.at - b.at).map(({ text }) => text);
    return [...framed(head), ...steps, ...framed([...this.closing, '}']), ''].join('\n');
  }

  private declare({ name, suffixes, operands: [first, ...rest] }: Instruction): void {
    if (!isRegister(first)) return;
    if (name === 'dcl') this.usages.set(first.number, suffixes[0]);
    const numbers = rest.flatMap((operand) => (operand.kind === 'number' ? operand.value.toExponential() : []));
    if (name === 'def') this.definitions.set(first.number, `float4(${numbers.join(', ')})`);
  }

  /** An index sees what `def` has set, and reads 0 outside the bank. */
  private indexer(): string[] {
    if (!this.isIndexed) return [];
    return [
      'float4 constantAt(int index) {',
      ...[...this.definitions].map(([number, value]) => `if (index == ${number}) return ${value};`),
      `return index < 0 || index >= ${this.bankSize} ? 0 : ${CONSTANT_BANKS.vertex}[index]; }`,
    ];
  }

  private constant({ number, indexes }: Register): string {
    if (indexes.length > 0) {
      this.isIndexed = true;
      this.bankSize = Math.max(this.bankSize, INDEXED_CONSTANTS, number + 1);
      return `constantAt((int)floor(a0.x) + ${number})`;
    }
    const defined = this.definitions.get(number);
    if (!defined) {
      this.constants.add(number);
      this.bankSize = Math.max(this.bankSize, number + 1);
    }
    const value = defined ?? `${CONSTANT_BANKS[this.profile.stage]}[${number}]`;
    this.opening.add(`float4 c${number} = ${this.profile.stage === 'vertex' ? value : `clamp(${value}, -1, 1)`};`);
    return `c${number}`;
  }

  private coordinates(set: number): string {
    this.gates.add(`float4 coordinates${set} : TEXCOORD${set}`);
    return `coordinates${set}`;
  }

  private variable(register: Register): string {
    const { file, number } = register;
    const name = nameOf(register);
    if (file === 'c') return this.constant(register);
    if (file === 't' && hasPhases(this.profile)) return this.coordinates(number);
    if (file === 'v') {
      const isColour = this.profile.stage === 'fragment';
      const usage = isColour ? `color${number}` : (this.usages.get(number) ?? customaryUsage(number));
      this.gates.add(`float4 ${name} : ${usage.toUpperCase()}`);
      if (isColour) this.opening.add(`${name} = saturate(${name});`);
    } else if (file in OUTPUTS) {
      const isScalar = file === 'ofog' || file === 'opts';
      this.gates.add(`out float${isScalar ? '' : 4} ${name}Out : ${OUTPUTS[file]}${number}`);
      this.opening.add(`float4 ${name} = float4(0, 0, 0, 1);`);
      this.closing.add(`${name}Out = ${file === 'od' ? `saturate(${name})` : name}${isScalar ? '.x' : ''};`);
    } else this.opening.add(`float4 ${name} = 0;`);
    return name;
  }

  private source(register: Register): string {
    const { sign, modifier, lanes } = register;
    const plain = this.variable(register);
    const modified = modifier ? MODIFIERS[modifier](plain) : plain;
    const swizzle = lanes && componentsOf(lanes);
    const value = swizzle ? `${modified}.${swizzle.padEnd(4, swizzle.at(-1))}` : modified;
    return sign ? `(${sign}${value})` : value;
  }

  private terms(instruction: Instruction, [first, ...sources]: Register[]): Terms {
    const stage = first.number;
    const setup = this.stages.at(stage);
    const own = (): string => (first.file === 't' ? this.coordinates(stage) : this.source(first));
    const [a, b, c] = readsFirstOperand(instruction) ? [own()] : sources.map((source) => this.source(source));
    return {
      a,
      b,
      c,
      stage,
      row: (offset) => this.source({ ...sources[1], number: sources[1].number + offset }),
      coordinates: (back = 0) => this.coordinates(stage - back),
      divisor: () => (setup?.isProjected ? ` / ${this.coordinates(stage)}.w` : ''),
      sample: (at, usualShape = '2d') => {
        const shape = SAMPLERS[setup?.shape ?? usualShape];
        this.samplers.add(stage);
        this.uniforms.add(`sampler stage${stage} : register(s${stage});`);
        return `tex${shape}(stage${stage}, (${at})${shape === '2D' ? '.xy' : ''})`;
      },
      bump: (name) => {
        this.uniforms.add(`float${name === 'bumpMatrix' ? 4 : 2} ${name}${stage};`);
        return name + stage;
      },
    };
  }

  private translate(instruction: Instruction, opcode: Opcode): { value: string; store: (value: string) => string } {
    const registers = instruction.operands.filter(isRegister);
    const formula = opcode.formula(this.terms(instruction, registers));
    if (opcode.gives === 'kill') return { value: formula, store: (value) => `clip(${value});` };
    if (opcode.gives === 'depth') {
      this.gates.add('out float depth : DEPTH');
      if (instruction.name !== 'texdepth') this.variable(registers[0]);
      return { value: formula, store: (value) => `depth = saturate(${value});` };
    }
    const scalesFirst = instruction.suffixes.toSorted((a, b) => Number(a === 'sat') - Number(b === 'sat'));
    const target = this.variable(registers[0]);
    const mask = componentsOf(registers[0].lanes ?? 'xyzw'.slice(0, opcode.rows));
    return {
      value: scalesFirst.reduce((value, suffix) => MODIFIERS[suffix](`(${value})`), formula),
      store: (value) =>
        mask === 'xyzw' ? `${target} = ${value};` : `${target}.${mask} = ((float4)(${value})).${mask};`,
    };
  }
}
