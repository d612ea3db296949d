import { errorOf, warning, type Diagnostic, type Place } from '../../../diagnostic.ts';
import { type Instruction, lanesRead, type Operand, operandsOf, rowsRead, type Shader } from './instruction.ts';
import { opensBlock } from './opcodes.ts';
import { ALL_LANES, LANE_LETTERS, lettersOf, MOST_INSTRUCTIONS, nameOf, type Register, VERSIONS } from './registers.ts';
import { flagOf } from './sampler-flags.ts';

const WRITABLE = ['temporary', 'output', 'varying', 'depth'];
const INDEXES = ['attribute', 'constant', 'temporary', 'instance'];

/** Follows one program from top to bottom, lane by lane, as Flash Player did when it was uploaded. */
class Validator {
  readonly found: Diagnostic[] = [];
  /** By register. */
  readonly written = new Map<string, { lanes: Set<number>; last: Operand }>();
  private readonly samplers = new Map<number, number>();
  private readonly blocks: { place: Place; hasElse: boolean }[] = [];

  constructor(
    private readonly shader: Shader,
    /** Unknown when a fragment program is checked alone. */
    private readonly varyings?: Validator['written'],
  ) {
    shader.instructions.forEach((instruction) => this.checkInstruction(instruction));
  }

  checkEnd(file: string): void {
    const { stage, version, instructions } = this.shader;
    const most = MOST_INSTRUCTIONS[version - 1];
    if (instructions.length > most) this.fail(`AGAL ${version} allows ${most} instructions`, instructions[most].place);
    for (const { place } of this.blocks) this.fail('this block has no eif', place);
    const output = stage === 'vertex' ? 'op' : 'oc';
    if (!this.written.has(output)) {
      this.fail(`the ${stage} program never writes ${output}`, instructions.at(-1)?.place ?? { file });
    }
    for (const [name, { lanes, last }] of this.written) {
      const missing = lettersOf(ALL_LANES.filter((lane) => !lanes.has(lane)));
      if (!missing || stage !== 'vertex' || last.bank.kind === 'temporary') continue;
      this.fail(
        `${name}.${missing} is never written, and all four lanes must be`,
        last.place,
        name === 'op' ? 3635 : 3633,
      );
    }
  }

  private fail(message: string, place: Place, number?: number): void {
    this.found.push(errorOf(number ? `${message} (error ${number})` : message, place));
  }

  private checkInstruction(instruction: Instruction): void {
    const { opcode, destination, sources, place } = instruction;
    const { stage, version } = this.shader;
    if (opcode.isFragmentOnly && stage === 'vertex') this.fail(`${opcode.name} is only for fragment programs`, place);
    if ((opcode.version ?? 1) > version) this.fail(`${opcode.name} needs AGAL ${opcode.version}`, place);
    if (sources.length === 2 && sources.every(({ bank, index }) => bank.kind === 'constant' && !index)) {
      this.fail('both sources are constants: mov one to a temporary first', sources[1].place, 3625);
    }
    if (sources.length === 2 && sources.every(({ index }) => index))
      this.fail('only one source may be indirect', place);
    if (opcode.rows && lettersOf(sources[1].lanes) !== LANE_LETTERS) {
      this.found.push(warning('the player may refuse a swizzle on a matrix (error 3689)', sources[1].place));
    }
    for (const source of sources) this.checkSource(instruction, source);
    if (destination) this.checkDestination(instruction, destination);
    this.checkSampling(instruction);
    this.checkBlocks(instruction);
  }

  private checkExists(register: Register, after: number, place: Place): boolean {
    const { stage, version } = this.shader;
    const size = register.bank.sizes[version - 1];
    const name = nameOf(register, after);
    if ((register.bank.stage ?? stage) !== stage) this.fail(`a ${stage} program cannot use ${name}`, place);
    else if (register.number + after >= size)
      this.fail(`${name} is out of range: AGAL ${version} has ${size} of these`, place);
    else return true;
    return false;
  }

  private checkSource(instruction: Instruction, source: Operand): void {
    const { opcode, sampling, sources } = instruction;
    const { bank, index, place } = source;
    if ((bank.kind === 'sampler') !== (sampling !== undefined && source === sources[1])) {
      return this.fail('a sampler is the last operand of tex, and nothing else is', place);
    }
    if (opcode.width === 1 && new Set(source.lanes).size > 1) {
      const lane = LANE_LETTERS[source.lanes[0]];
      this.found.push(
        warning(`${opcode.name} tests only .${lane}, and the player may want that said (error 3703)`, place),
      );
    }
    if (!index) {
      for (const row of rowsRead(instruction, source))
        this.checkRead(source, row, lanesRead(instruction, source), place);
    } else if (bank.names[0] !== 'vc' || this.shader.stage !== 'vertex') {
      this.fail('only a vertex program can read indirectly, and only from vc', place);
    } else if (INDEXES.includes(index.bank.kind)) this.checkRead(index, 0, [index.lane], place);
    else this.fail('an index must be an attribute, a constant or a temporary', place);
  }

  private checkRead(register: Register, after: number, lanes: number[], place: Place): void {
    if (!this.checkExists(register, after, place)) return;
    const name = nameOf(register, after);
    const { kind } = register.bank;
    if (kind === 'output' || kind === 'depth') this.fail(`${name} cannot be read`, place, 3646);
    else if (kind === 'varying' && this.shader.stage === 'vertex') {
      this.fail(`a vertex program cannot read ${name}`, place, 3644);
    } else if (kind === 'varying' && this.varyings?.has(name) === false) {
      this.fail(`the vertex program never writes ${name}`, place, 3632);
    } else if (kind === 'temporary') {
      const written = this.written.get(name)?.lanes;
      const missing = lettersOf(ALL_LANES.filter((lane) => lanes.includes(lane) && !written?.has(lane)));
      if (!written) this.fail(`${name} is read before it is written`, place, 3647);
      else if (missing) this.fail(`${name}.${missing} is read before it is written`, place, 3648);
    }
  }

  private checkDestination({ opcode }: Instruction, destination: Operand): void {
    const { bank, lanes, index, place } = destination;
    const name = nameOf(destination);
    const isFragment = this.shader.stage === 'fragment';
    if (index || !WRITABLE.includes(bank.kind) || (isFragment && bank.kind === 'varying')) {
      return this.fail(`a ${this.shader.stage} program cannot write to ${name}`, place);
    }
    if (!this.checkExists(destination, 0, place)) return;
    if (opcode.givesNoW && lanes.includes(3)) this.fail(`${opcode.name} gives no w: write to ${name}.xyz`, place, 3628);
    if (bank.kind === 'depth' && lettersOf(lanes) !== 'x') this.fail(`write to ${name}.x alone`, place);
    if (bank.kind === 'output' && isFragment) {
      if (lanes.length < 4) this.fail(`${name} cannot have a mask`, place, 3701);
      else if (this.written.has(name)) this.fail(`${name} is written twice`, place, 3744);
    }
    if (['output', 'depth'].includes(bank.kind) && this.blocks.length > 0) {
      this.fail(`${name} cannot be written inside an if`, place, 3751);
    }
    this.written.set(name, { lanes: new Set([...(this.written.get(name)?.lanes ?? []), ...lanes]), last: destination });
  }

  private checkSampling({ sampling, sources }: Instruction): void {
    if (!sampling) return;
    const [coordinates, sampler] = sources;
    const { flags } = sampling;
    if ((this.samplers.get(sampler.number) ?? flags) === flags) this.samplers.set(sampler.number, flags);
    else this.fail(`${nameOf(sampler)} had other flags before`, sampler.place, 3696);
    if (flagOf(flags, 'dimension') === 'cube' && flagOf(flags, 'wrap') !== 'clamp') {
      this.fail('a cube map must be clamped', sampler.place, 3662);
    }
    if (this.blocks.length > 0 && coordinates.bank.kind === 'temporary') {
      this.fail('inside an if, tex cannot use computed coordinates', coordinates.place, 3741);
    }
  }

  private checkBlocks({ opcode, place }: Instruction): void {
    const { name } = opcode;
    const block = this.blocks.at(-1);
    if (opensBlock(opcode)) this.blocks.push({ place, hasElse: false });
    else if (block && (name === 'ddx' || name === 'ddy')) this.fail(`${name} cannot be inside an if`, place, 3742);
    else if (block && name === 'eif') this.blocks.pop();
    else if (block?.hasElse === false && name === 'els') block.hasElse = true;
    else if (name === 'els' || name === 'eif') this.fail(`this ${name} belongs to no if`, place);
  }
}

/** One program, or a vertex program and then its fragment program. */
export function validate(shaders: readonly Shader[], file: string): Diagnostic[] {
  let varyings: Validator['written'] | undefined;
  const found = shaders.flatMap((shader) => {
    const validator = new Validator(shader, varyings);
    validator.checkEnd(file);
    varyings = validator.written;
    return validator.found;
  });
  const [first, second = first] = shaders.map(({ version }) => version);
  if (first === second) return found;
  const message = `the vertex program is AGAL ${first} and the fragment program is AGAL ${second} (error 3757)`;
  return [errorOf(message, { file }), ...found];
}

/** The first version that has all that the programs use. */
export function lowestVersion(programs: readonly Instruction[][]): number {
  const has = (version: number, instruction: Instruction): boolean =>
    (instruction.opcode.version ?? 1) <= version &&
    operandsOf(instruction).every((operand) => {
      const { bank, number } = operand.index ?? operand;
      return number + Math.max(...rowsRead(instruction, operand)) < bank.sizes[version - 1];
    });
  const fits = (version: number): boolean =>
    programs.every((all) => all.length <= MOST_INSTRUCTIONS[version - 1] && all.every((each) => has(version, each)));
  return VERSIONS.find(fits) ?? Math.max(...VERSIONS);
}
