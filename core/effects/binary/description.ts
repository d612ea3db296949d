import type { Place } from '../../diagnostic.ts';
import type { Pass, RenderState } from '../effect.ts';
import type { BinaryForm } from './layouts.ts';
import type { Flags, Scheme } from './states.ts';

export interface NamedPath {
  path: string;
  place: Place;
}

export interface PassDescription extends Pick<Pass, 'name' | 'draws' | 'target'> {
  vertex: NamedPath;
  fragment: NamedPath;
  /** A state byte, or the flags that are stated. */
  states: number | Partial<Flags>;
  cull?: RenderState['cull'];
}

export interface Guess {
  scheme: Scheme;
  reason: string;
}

/** What an effect file says, in Lua or in binary, before any shader is looked for. */
export interface Description {
  passes: PassDescription[];
  /** Where it uses something of Drydock's own, which no binary form can hold. */
  extension?: Place;
  /** What the spelling of its keys gives away. */
  guess?: Guess;
  /** The file itself, if it is binary. */
  binary?: BinaryForm;
}
