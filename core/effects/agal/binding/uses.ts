import { reach } from '../../../reach.ts';
import type { InputRole } from '../../../shaders/conventions.ts';
import type { SceneValue } from '../../effect.ts';
import type { AttributeBinding } from './attributes.ts';
import { isDot, isSampler, partnersOf, type Flow, type Value } from './flow.ts';

const ORANGE = [0.9, 0.55, 0.2, 1];
const CELL_SIZE = 1 / 64;
/** By opcode: a value for its first and for its second source that leaves the other one to be seen. */
const HARMLESS: Record<string, number[]> = {
  add: [0, 0],
  sub: [1, 0],
  max: [0, 0],
  pow: [2, 8],
  sge: [0.5, 0.5],
  slt: [0.5, 0.5],
  sin: [0],
  cos: [0],
  dp3: [1 / 3, 1 / 3],
  dp4: [0.25, 0.25],
};

/** Tells what a constant is for by what it meets. */
export class Uses {
  /** The values that have a part in `op`. */
  private readonly placing: Set<Value>;
  /** By lane of `oc`: the values that arrive there through plain arithmetic. */
  private readonly colouring: Set<Value>[];

  constructor(
    private readonly flow: Flow,
    private readonly attributes: ReadonlyMap<string, AttributeBinding>,
  ) {
    this.placing = new Set(reach(flow.lanesOf('op'), ({ from }) => from.flat()));
    this.colouring = flow
      .lanesOf('oc')
      .map((lane) => new Set(reach([lane], (value) => (isPlain(value) ? value.from.flat() : []))));
  }

  comesFrom({ inputs }: Value, ...roles: InputRole[]): boolean {
    return [...inputs].some((input) => {
      const binding = this.attributes.get(input);
      return binding !== undefined && 'role' in binding && roles.includes(binding.role);
    });
  }

  /** A light's direction is dotted with a normal. A place in the scene has the position taken from it. */
  sceneValueOf(register: string, words: string): SceneValue | undefined {
    const lanes = this.flow.lanesOf(register).filter(({ lane }) => lane < 3);
    const isVector = lanes[0]?.into.some(({ instruction }) =>
      lanes.every(({ into }) => into.some((use) => use.instruction === instruction)),
    );
    if (lanes.length < 3 || !isVector) return undefined;
    const isNegation = ({ made }: Value): boolean => made === 'neg';
    const forms = reach([lanes[0]], ({ into }) => into.filter((next) => isNegation(next) || next.made === 'nrm'));
    const meetings = forms.flatMap((form) => form.into.map((use) => ({ form, use, others: partnersOf(form, use) })));
    const lit = meetings.find(
      ({ use, others }) =>
        use.made.startsWith('dp') &&
        others.some((other) => this.comesFrom(other, 'normal') || (isTexel(other) && other.made !== 'tex')),
    );
    if (lit) {
      const flips = [lit.form, lit.others[0], lit.use.into[0]].filter((value) => value && isNegation(value));
      return flips.length % 2 ? 'lightDirection' : 'toLight';
    }
    const apart = meetings.find(
      ({ use, others }) => use.made === 'sub' && others.some((other) => this.comesFrom(other, 'position')),
    );
    if (!apart || this.placing.has(apart.use)) return undefined;
    const later = reach([apart.use], ({ into }) => into);
    const isEye = /\b(cam|eye|view)/.test(words) || (!/light/.test(words) && later.some(({ made }) => made === 'tex'));
    return isEye ? 'cameraPosition' : 'lightPosition';
  }

  /** Its red, green and blue each find their way to that lane of `oc`. */
  isColour(register: string): boolean {
    const lanes = this.flow.lanesOf(register).filter(({ lane }) => lane < 3);
    const keepsToItsLane = ({ lane, into }: Value): boolean => into.filter(isPlain).every((use) => use.lane === lane);
    return lanes.length === 3 && lanes.every((value) => keepsToItsLane(value) && this.colouring[value.lane].has(value));
  }

  /** A number for a lane of which nothing is known, such that there is a picture. */
  defaultOf(register: string, lane: number): number {
    const value = this.laneOf(register, lane);
    if (!value) return Number(lane === 3);
    const isOwnColour =
      this.isColour(register) && this.flow.lanesOf('oc').every(({ inputs }) => ![...inputs].some(isSampler));
    const use = value.into.at(0);
    if (!use)
      return this.flow.lanesOf('oc').includes(value) ? ORANGE[lane] : Number(this.flow.lanesOf('op')[2] !== value);
    if (use.made === 'mul' && isOwnColour) return ORANGE[lane];
    if (use.made === 'mul') return this.factorFor(value, use);
    const side = use.from[0].includes(value) ? 0 : 1;
    if (use.made === 'sub' && side === 1 && use.into.some(({ made }) => made === 'kil')) return 0.5;
    if (use.made === 'div' && side === 1 && use.into.some(({ made }) => made === 'frc')) return CELL_SIZE;
    return HARMLESS[use.made]?.at(side) ?? 1;
  }

  /** A displacement is scaled to nothing, and each of the taps of a blur has its share. */
  private factorFor(factor: Value, product: Value): number {
    const [other] = partnersOf(factor, product);
    const sums = reach([product], ({ into }) => into.filter(({ made }) => made === 'add'));
    const isPosition =
      other?.lane === product.lane && this.comesFrom(other, 'position') && (other.made === 'input' || isDot(other));
    const isAddedToPosition =
      sums.length > 1 && partnersOf(product, sums[1]).some((each) => this.comesFrom(each, 'position'));
    if (isAddedToPosition && !isPosition && this.placing.has(product)) return 0;
    const isTap = other?.made === 'tex';
    const terms = reach(isTap ? sums.slice(-1) : [other ?? factor], ({ made, from }) =>
      made === 'add' || (isTap && made === 'mul') ? from.flat() : [],
    );
    const taps = terms.filter(
      ({ made, inputs }) => made === 'tex' && [...inputs].every((input) => other?.inputs.has(input)),
    );
    return 1 / Math.max(1, taps.length);
  }

  /** Zero here leaves nothing to see, so a host that gives zero must mean to fill the lane in later. */
  mustNotBeZero(register: string, lane: number): boolean {
    const value = this.laneOf(register, lane);
    const isGain = ({ made, from }: Value): boolean =>
      made === 'mul' && from.flat().some((each) => each.made === 'tex');
    const isBlank = value?.into.some(isGain) && !this.isColour(register);
    return isBlank || (value?.into.some(({ made, from }) => made === 'div' && from[1].includes(value)) ?? false);
  }

  private laneOf(register: string, lane: number): Value | undefined {
    return this.flow.lanesOf(register).find((each) => each.lane === lane);
  }
}

const isTexel = ({ inputs }: Value): boolean => [...inputs].some(isSampler);
/** It is worked out lane by lane. */
const isPlain = ({ instruction }: Value): boolean => !instruction?.opcode.width && !instruction?.sampling;
