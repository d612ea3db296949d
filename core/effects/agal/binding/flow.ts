import { getOrInsert } from '../../../memoize.ts';
import { type Instruction, type Operand, rowsRead, type ShaderPair, widthOf } from '../assembly/instruction.ts';
import { nameOf } from '../assembly/registers.ts';

/** One number that the programs work with: a lane of an input, or a lane of an instruction's result. */
export interface Value {
  /** An opcode, or `input`. */
  made: string;
  /** The register that it is, or was first put in. */
  register: string;
  lane: number;
  /** By source: the values that went into it. For a matrix that is its row. */
  from: Value[][];
  into: Value[];
  /** The inputs, by register, that it depends on. A texel depends on its sampler alone. */
  inputs: ReadonlySet<string>;
  /** The lane of an attribute that is the fewest instructions back. */
  origin?: { register: string; lane: number; steps: number };
  instruction?: Instruction;
}

export const isAttribute = (register: string): boolean => register.startsWith('va');
export const isConstant = (register: string): boolean => /^[vf]c/.test(register);
export const isSampler = (register: string): boolean => register.startsWith('fs');
export const numberOf = (register: string): number => Number(register.slice(2));
export const isDot = ({ made }: Value): boolean => ['m44', 'm34', 'm33', 'dp4', 'dp3'].includes(made);

/** Where every number comes from and goes to, through both programs. Moves are seen through, and blocks ignored. */
export class Flow {
  /** In the order in which they are made. */
  readonly values: Value[] = [];
  /** Attributes that choose a constant, as a bone's number does. */
  readonly indexes = new Set<string>();
  private readonly firstUnnamed: number;
  private readonly indirectSpan: number;
  private readonly held = new Map<string, Value[]>();

  constructor({ vertex, fragment }: ShaderPair) {
    const extent = (isIndirect: boolean): number =>
      Math.max(
        0,
        ...vertex.instructions.flatMap((instruction) =>
          instruction.sources
            .filter(({ bank, index }) => bank.kind === 'constant' && Boolean(index) === isIndirect)
            .map((source) => source.number + rowsRead(instruction, source).length),
        ),
      );
    [this.firstUnnamed, this.indirectSpan] = [extent(false), extent(true)];
    for (const instruction of [...vertex.instructions, ...fragment.instructions]) this.follow(instruction);
  }

  /** What a register holds at the end. For an input, these are the lanes that are read. */
  lanesOf(register: string): Value[] {
    return (this.held.get(register) ?? []).filter(Boolean);
  }

  feeds(input: string, output: string): boolean {
    return this.lanesOf(output).some(({ inputs }) => inputs.has(input));
  }

  /** What a lane of an index is made to hold: it chooses registers of its own, past those that are read by name. */
  indexValue(lane: number): number {
    return this.firstUnnamed + lane * this.indirectSpan;
  }

  /** The inputs that are read, in the order of their numbers. */
  inputs(isWanted: (register: string) => boolean): string[] {
    const bankOrder = (register: string): number => (register.startsWith('v') ? 0 : 1000);
    return [...this.held.keys()]
      .filter(isWanted)
      .sort((a, b) => bankOrder(a) + numberOf(a) - bankOrder(b) - numberOf(b));
  }

  private read(register: string, lane: number): Value {
    const lanes = getOrInsert(this.held, register, () => []);
    const origin = isAttribute(register) ? { register, lane, steps: 0 } : undefined;
    return (lanes[lane] ??= { made: 'input', register, lane, from: [], into: [], inputs: new Set([register]), origin });
  }

  private registerOf(source: Operand, row: number): string {
    if (!source.index) return nameOf(source, row);
    const { origin } = this.read(nameOf(source.index), source.index.lane);
    if (origin) this.indexes.add(origin.register);
    return nameOf(source, row + (origin ? this.indexValue(origin.lane) : 0));
  }

  private follow(instruction: Instruction): void {
    const { opcode, destination, sources } = instruction;
    const register = destination ? nameOf(destination) : '';
    const width = widthOf(instruction);
    const results = (destination?.lanes ?? [0]).map((lane): [number, Value] => {
      const from = sources.map((source) => {
        const name = this.registerOf(source, rowsRead(instruction, source).at(lane) ?? 0);
        return (width ? source.lanes.slice(0, width) : [source.lanes[lane]]).map((each) => this.read(name, each));
      });
      if (opcode.name === 'mov') return [lane, from[0][0]];
      const parents = opcode.name === 'tex' ? from[1] : from.flat();
      const inputs = new Set(parents.flatMap((parent) => [...parent.inputs]));
      const origin = originOf(from);
      const value: Value = { made: opcode.name, register, lane, from, into: [], inputs, origin, instruction };
      for (const parent of new Set(from.flat())) parent.into.push(value);
      this.values.push(value);
      return [lane, value];
    });
    for (const [lane, value] of results) getOrInsert(this.held, register, () => [])[lane] = value;
  }
}

function originOf(from: Value[][]): Value['origin'] {
  const origins = from.flat().flatMap(({ origin }) => origin ?? []);
  const nearest = origins.sort((a, b) => a.steps - b.steps).at(0);
  return nearest && { ...nearest, steps: nearest.steps + 1 };
}

/** The other source of the instruction that made `result` out of `value`. */
export function partnersOf(value: Value, result: Value): Value[] {
  return result.from.find((source) => !source.includes(value)) ?? [];
}
