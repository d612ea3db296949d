import { type Diagnostic, InputError, type Place, toDiagnostic, warning } from '../../../diagnostic.ts';
import { type Slot, BASE_SLOTS } from '../../../model/material.ts';
import {
  SCENE_VALUES,
  type BlendFactor,
  type Pass,
  type RenderState,
  type Source,
  type Transform,
} from '../../effect.ts';
import type { AttributeBinding } from './attributes.ts';
import { isAttribute, isConstant, isSampler, type Flow } from './flow.ts';
import { parseFormula } from './formula.ts';
import { type Directive, parseNote } from './notes.ts';

const ROLES = ['position', 'normal', 'tangent', 'bitangent', 'colour', 'uv', 'uv1', 'uv2', 'uv3'] as const;
const TRANSFORMS: Transform[] = ['world', 'view', 'projection', 'worldView', 'viewProjection', 'worldViewProjection'];
export const BLEND_FACTORS: BlendFactor[] = [
  'zero',
  'one',
  'source-colour',
  'source-alpha',
  'destination-colour',
  'destination-alpha',
  'one-minus-source-colour',
  'one-minus-source-alpha',
  'one-minus-destination-colour',
  'one-minus-destination-alpha',
];

/** Letter case, marks and the spelling of "colour" do not matter. */
export function findWord<Word extends string>(words: readonly Word[], text = ''): Word | undefined {
  const plain = (word: string): string => word.toLowerCase().replace('color', 'colour').replace(/[-_]/g, '');
  return words.find((word) => plain(word) === plain(text));
}

function oneOf<Word extends string>(words: readonly Word[], text = ''): Word {
  const word = findWord(words, text);
  if (word) return word;
  throw new InputError(`"${text}" is not one of ${words.join(', ')}`);
}

function numbersIn(text: string): number[] | undefined {
  const numbers = parseNote(text).lanes.map((lane) => parseFormula(lane ?? '', () => undefined));
  return numbers.length > 0 && numbers.every((number) => typeof number === 'number') ? numbers : undefined;
}

function attributeFrom(text: string): AttributeBinding {
  const fixed = numbersIn(text);
  if (fixed) return { fixed };
  const role = oneOf(ROLES, text);
  return role === 'uv1' || role === 'uv2' || role === 'uv3' ? { role: 'uv', set: Number(role[2]) } : { role, set: 0 };
}

function constantFrom(text: string): Source {
  const numbers = numbersIn(text);
  if (numbers) return numbers;
  const [first, ...others] = text.split(/\s+/);
  const transform = findWord(TRANSFORMS, first);
  const changes = others.map((word) => oneOf(['inverse', 'transposed'], word));
  if (transform) return { transform, inverse: changes.includes('inverse'), transposed: changes.includes('transposed') };
  oneOf([...TRANSFORMS, ...SCENE_VALUES], first);
  return { scene: oneOf(SCENE_VALUES, text) };
}

/** What the author has said outright, which no guess overrules. */
export class Stated {
  /** By register: where it was bound. */
  readonly places = new Map<string, Place>();
  readonly attributes = new Map<string, AttributeBinding>();
  readonly constants = new Map<string, Source>();
  readonly slots = new Map<string, Slot>();
  readonly state: Partial<RenderState> = {};
  draws?: Pass['draws'];

  constructor(directives: readonly Directive[], flow: Flow, found: Diagnostic[]) {
    for (const directive of directives) {
      try {
        this.obey(directive, flow, found);
      } catch (error) {
        found.push({ ...toDiagnostic(error, directive.place.file), ...directive.place });
      }
    }
  }

  private obey({ name, rest, place }: Directive, flow: Flow, found: Diagnostic[]): void {
    const [first, second] = rest.split(/[\s,=]+/);
    if (name === 'cull') this.state.cull = oneOf(['back', 'front', 'none'], rest);
    else if (name === 'draw') this.draws = oneOf(['model', 'screen'], rest);
    else if (name === 'blend')
      this.state.blend = { source: oneOf(BLEND_FACTORS, first), destination: oneOf(BLEND_FACTORS, second) };
    else {
      const text = rest.slice(first.length).replace(/^[\s=]+/, '');
      if (!/^(va|vc|fc|fs)\d+$/.test(first))
        throw new InputError('@bind takes a register first, as in @bind vc0 world');
      this.places.set(first, place);
      if (flow.lanesOf(first).length === 0) found.push(warning(`${first} is bound, but never read`, place));
      else if (isAttribute(first)) this.attributes.set(first, attributeFrom(text));
      else if (isConstant(first)) this.constants.set(first, constantFrom(text));
      else if (isSampler(first)) this.slots.set(first, oneOf(BASE_SLOTS, text));
    }
  }
}
