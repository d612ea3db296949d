import type { Mesh } from '../../model/model.ts';
import { alphasInUse, toUnitRange, type VertexColours } from '../vertex-colours.ts';
import type { Column, ListColumn, PlyElement } from './elements.ts';

const COLOUR_NAMES = ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'];
const ALPHA_NAMES = ['alpha', 'a', 'diffuse_alpha'];
/** A Gaussian splat's colour is a grey plus this much of its first spherical harmonic. */
const FIRST_HARMONIC = 0.5 / Math.sqrt(Math.PI);

/** Hands out an element's properties, each once, so that what nobody took is known. */
export class Properties {
  readonly count: number;
  private readonly columns: PlyElement['columns'];
  private readonly lists: PlyElement['lists'];

  constructor(element?: PlyElement) {
    this.count = element?.count ?? 0;
    this.columns = new Map(this.count > 0 ? element?.columns : []);
    this.lists = new Map(this.count > 0 ? element?.lists : []);
  }

  /** The names of those that were not taken, and are not 0 throughout. */
  get untaken(): string[] {
    const columns = [...this.columns].filter(([, { values }]) => values.some(Boolean));
    return [...columns, ...[...this.lists].filter(([, { values }]) => values.length > 0)].map(([name]) => name);
  }

  /** The first group of names that the element has in full. */
  take(...groups: string[]): Column[] | undefined {
    const names = groups
      .map((group) => group.split(' '))
      .find((group) => group.every((name) => this.columns.has(name)));
    const columns = names?.flatMap((name) => this.columns.get(name) ?? []);
    for (const name of names ?? []) this.columns.delete(name);
    return columns;
  }

  takeList(...names: string[]): ListColumn | undefined {
    const name = names.find((one) => this.lists.has(one)) ?? '';
    const list = this.lists.get(name);
    this.lists.delete(name);
    return list?.values.length ? list : undefined;
  }

  takeFloats(...groups: string[]): Float32Array | undefined {
    const columns = this.take(...groups);
    return columns && interleave(columns, new Float32Array(columns.length * this.count));
  }

  /** As doubles where floats would not hold them. */
  takeExactly(group: string): Column['values'] | undefined {
    const columns = this.take(group);
    const Rows = columns?.some(({ values }) => values instanceof Float64Array) ? Float64Array : Float32Array;
    return columns && interleave(columns, new Rows(columns.length * this.count));
  }

  /** From 0 to 1. Only a byte's type tells its range: scanners put 0 to 255 in floats and in 16 bits too. */
  takeChannels(...groups: string[]): Float32Array | undefined {
    const columns = this.take(...groups);
    if (!columns) return undefined;
    const channels = interleave(columns, new Float32Array(columns.length * this.count));
    return columns[0].type.size === 1 ? fromBytes(channels) : toUnitRange(channels);
  }

  takeColours(): VertexColours {
    const colours = this.takeChannels(...COLOUR_NAMES);
    if (colours) return { colours, alphas: alphasInUse(this.takeChannels(...ALPHA_NAMES)) };
    const [packed] = this.take('rgba', 'rgb') ?? [];
    if (packed) return unpack(packed);
    return {
      colours: this.takeFloats('f_dc_0 f_dc_1 f_dc_2')?.map((value) => Math.max(0, 0.5 + FIRST_HARMONIC * value)),
    };
  }

  /** All the other columns, under the names that glTF gives custom attributes. */
  takeFurther(): Mesh['further'] {
    const further = [...this.columns].map(([name, { values }]) => [
      `_${name.toUpperCase()}`,
      { size: 1, values: values instanceof Float32Array ? values : new Float32Array(values) },
    ]);
    this.columns.clear();
    return further.length > 0 ? (Object.fromEntries(further) as Mesh['further']) : undefined;
  }
}

function interleave<Rows extends Float32Array | Float64Array>(columns: Column[], rows: Rows): Rows {
  columns.forEach(({ values }, lane) => copyLane(values, rows, lane, columns.length));
  return rows;
}

function copyLane(values: Column['values'], rows: Column['values'], lane: number, width: number): void {
  for (let row = 0; row < values.length; row++) rows[width * row + lane] = values[row];
}

/** A byte that the header calls signed is meant to be unsigned. */
function fromBytes(channels: Float32Array): Float32Array {
  for (let at = 0; at < channels.length; at++) channels[at] = (channels[at] + (channels[at] < 0 ? 256 : 0)) / 255;
  return channels;
}

/** The Point Cloud Library's alpha, red, green and blue, in the bytes of an integer or a float. */
function unpack({ type, values }: Column): VertexColours {
  const words = type.isFloat ? new Uint32Array(new Float32Array(values).buffer) : new Uint32Array(values);
  const colours = new Float32Array(3 * words.length).map(
    (_, at) => ((words[Math.floor(at / 3)] >> (16 - 8 * (at % 3))) & 255) / 255,
  );
  return { colours, alphas: alphasInUse(Float32Array.from(words, (word) => (word >>> 24) / 255)) };
}
