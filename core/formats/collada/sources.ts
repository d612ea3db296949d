import { firstOutOfRange } from '../../geometry/attribute.ts';
import { memoize } from '../../memoize.ts';
import { byId, type Element } from './element.ts';

/** A list of numbers, with `stride` of them in a row. */
export interface Rows {
  values: Float64Array | Float32Array;
  stride: number;
}

const NO_ROWS: Rows = { values: new Float64Array(), stride: 3 };

export const inputOf = (owner: Element | undefined, semantic: string): Element | undefined =>
  owner?.childrenNamed('input').find((input) => input.attribute('semantic') === semantic);

/** The lists of one mesh, skin, morph or animation. Exporters repeat ids, so no other's are seen. */
export class Sources {
  private readonly byId: Map<string, Element>;
  private readonly lists: Map<string, Element>;
  constructor(owner: Element) {
    this.byId = byId(owner.childrenNamed('source').toReversed());
    this.lists = byId(owner.childrenNamed('source').flatMap((source) => source.childrenNamed('float_array')));
  }

  /** Empty when the input or its source is missing. */
  rows(input: Element | undefined): Rows {
    const source = this.sourceOf(input);
    return source ? this.read(source) : NO_ROWS;
  }

  names(input: Element | undefined): string[] {
    return this.sourceOf(input)?.first('Name_array', 'IDREF_array')?.words() ?? [];
  }

  private readonly read = memoize((source: Element): Rows => {
    const accessor = source.first('accessor');
    // Sources may share one list.
    const list = source.first('float_array') ?? this.lists.get(accessor?.reference('source') ?? '');
    const stored = { values: list?.numbers() ?? NO_ROWS.values, stride: rowLengthOf(accessor) };
    return accessor ? throughAccessor(stored, accessor) : stored;
  });

  private sourceOf(input: Element | undefined): Element | undefined {
    return input && this.byId.get(input.reference('source'));
  }
}

function rowLengthOf(accessor: Element | undefined): number {
  return accessor?.wholeNumber('stride', 0) || accessor?.childrenNamed('param').length || 1;
}

/** An accessor may start part of the way in, and skips a `<param>` that has no name where others have one. */
function throughAccessor(stored: Rows, accessor: Element): Rows {
  const { values, stride } = stored;
  const [offset, params] = [accessor.wholeNumber('offset', 0), accessor.childrenNamed('param').slice(0, stride)];
  const named = params.flatMap((param, lane) => (param.attribute('name') ? lane : []));
  if (offset === 0 && named.every((lane, at) => lane === at)) return stored;
  const areScalars = named.length > 0 && params.every((param) => !/\d/.test(param.attribute('type')));
  if (!areScalars) return { values: values.subarray(offset), stride };
  const count = Math.max(0, Math.ceil((values.length - offset - named[named.length - 1]) / stride));
  const size = named.length;
  const pickAt = (_: number, at: number): number => values[offset + stride * Math.floor(at / size) + named[at % size]];
  return { values: new Float64Array(count * size).map(pickAt), stride: size };
}

/** How many numbers in the lists of `owner` make one corner or one weight. */
export function strideOf(owner: Element): number {
  return owner.childrenNamed('input').reduce((most, input) => Math.max(most, input.wholeNumber('offset', 0) + 1), 1);
}

export const rowCount = ({ values, stride }: Rows): number => Math.floor(values.length / stride);

/** `size` numbers from each of the wanted rows. `user` is the element that asks for them. */
export function pick(source: Rows, size: number, wanted: Int32Array | Uint32Array, user: Element): Float32Array {
  const { values, stride } = source;
  const stray = firstOutOfRange(wanted as Int32Array, rowCount(source));
  if (stray >= 0)
    throw user.error(`the index ${wanted[stray]} is out of range: its source has ${rowCount(source)} entries`);
  const picked = new Float32Array(size * wanted.length);
  const lanes = Math.min(size, stride);
  for (let at = 0; at < wanted.length; at++) {
    for (let lane = 0; lane < lanes; lane++) picked[size * at + lane] = values[stride * wanted[at] + lane];
  }
  return picked;
}
