import { WHITE } from '../effect.ts';
import { kernelsFor, TAP } from './kernels.ts';
import { isTexture, type Unknown } from './unknowns.ts';

/** The model, in its own units. */
export interface Extent {
  radius: number;
  centre: number[];
}

/** Values to try, the likeliest first. The first `meant` of them are what its name, shape or use suggests. */
export interface Candidates {
  values: number[][];
  meant: number;
}

/** The side of a picture whose size a game would have given. */
const PIXELS = 256;
/** A distance on the screen that lies inside the smallest picture. */
const REACH_IN_PIXELS = 40;
/** As a scale and an offset, which are often packed together. */
const UNMOVED = [1, 1, 0, 0];
const WARM = [1, 0.6, 0.3, 1];
/** It takes most of the colour away, whether it is read by rows or by columns. */
const FADED = [0.5, 0.25, 0.25, 0, 0.25, 0.5, 0.25, 0, 0.25, 0.25, 0.5, 0, 0, 0, 0, 1];
const rowOf = (texelAt: (share: number) => number[]): number[] =>
  Array.from({ length: 64 }, (_, at) => texelAt(at / 63).map((level) => Number(level.toFixed(3)))).flat();
const RAMP = rowOf((share) => [share, share, share, 1]);
/** Bright in the middle, as a mask or a vignette is. */
const HUMP = rowOf((share) => Array<number>(4).fill(1 - 2.8 * (share - 0.5) ** 2));
/** Opaque and clear in turn, as a sprite with holes is. */
const STRIPES = rowOf((share) => Array<number>(4).fill(Math.floor(15.9 * share) % 2));
const TEXELS = [HUMP, RAMP, WHITE, [0, 0, 0, 1], STRIPES, [0.5, 0.5, 0.5, 0.5], [0, 0, 0, 0]];
const LEVEL_NORMAL = [0.5, 0.5, 1, 1];

const COLOUR = /color|tint|diffuse|ambient/;
const COUNT = /count|\bnum|samples|taps|levels|iterations|kernel size/;

/** The first that fits wins. The radius is the model's. */
const NUMBERS_BY_WORD: [RegExp, (radius: number) => number[]][] = [
  [/\b(inv|inverse|rcp|recip\w*|texel|one over|dx|dy)\b|\b(pixel|pix) (size|width|height|step)/, () => [1 / PIXELS, 4]],
  [/threshold|cutoff|cut off|\bref\b/, () => [0.25, 0.05]],
  [
    /\b(screen|viewport|tex|texture|image|target|map|buffer|rt) ?(width|height|size|dim)|resolution|dimension/,
    () => [PIXELS],
  ],
  [/decay/, () => [0.8, 0.5]],
  [/saturat/, () => [0.3]],
  [/fade|progress|percent|alpha|opacity|transparen|dissolve|lerp|mix|blend|transition|weight|age\b/, () => [0.5]],
  [/blur|offset|shift|step|delta|spread|distort|displace/, () => [2 * TAP, 2, 8 * TAP]],
  [/\b(near|start|begin|min)/, (radius) => [0, 3 * radius]],
  [/\b(far|end|max)|range|radius|distance|\bdist\b|depth/, (radius) => [6 * radius, 0.5, 50 * radius, REACH_IN_PIXELS]],
  [/attenuation|falloff|density/, (radius) => [0.1 / radius, 0]],
  [/width|height|size/, (radius) => [PIXELS, 8, 0.05 * radius]],
  [/angle|rotat|twist|phase/, () => [0.5]],
  [/contrast|exposure|bright|intensity|gain|power|strength|scale|amount|factor|amplitude/, () => [1, 1.5, 0.5]],
];

function vectorsFor({ words, uniform: { columns } }: Unknown, { radius, centre }: Extent): number[][] {
  const beside = centre.map((along, axis) => along + radius * [1, 2, 1.5][axis]);
  if (columns === 1) return [];
  if (/plane/.test(words))
    return [
      [0, 0, 0, 1],
      [0, 0, 0, -1],
    ];
  if (columns === 4 && /rect|bounds|region|viewport/.test(words))
    return [
      [0, 0, 1, 1],
      [0, 0, PIXELS, PIXELS],
    ];
  if (columns > 2 && COLOUR.test(words)) return [WARM, WHITE, [0.5, 0.5, 0.5, 0.5]];
  if (/\bpos|cent(er|re)|origin|location/.test(words))
    return columns === 2
      ? [
          [0.5, 0.5],
          [PIXELS / 2, PIXELS / 2],
        ]
      : [
          [...beside, 1],
          [...centre, 1],
          [0.5, 0.5, 0.5, 1],
          [PIXELS / 2, PIXELS / 2, PIXELS / 8, 1],
        ];
  if (/\bdir|normal|axis/.test(words))
    return columns === 2
      ? [
          [1, 0],
          [2 * TAP, 0],
        ]
      : [
          [0.27, 0.77, 0.58, 0],
          [-0.27, -0.77, -0.58, 0],
        ];
  return [];
}

function numbersFor(unknown: Unknown, all: Unknown[], extent: Extent): [meant: number[][], others: number[][]] {
  const { words, uniform, start, isCoordinate } = unknown;
  const { type, rows, columns, count = 1 } = uniform;
  const everywhere = (value: number): number[] => start.map(() => value);
  if (type === 'bool') return [[], [everywhere(0), everywhere(1)]];
  const longest = Math.min(32, Math.max(0, ...all.map((each) => each.uniform.count ?? 0)));
  if (type !== 'float') {
    const isCount = COUNT.test(words) || /size|radius|length/.test(words);
    return [isCount ? [everywhere(longest || 4)] : [], [0, 2, 4].map(everywhere)];
  }
  if (start.length === 1 && COUNT.test(words))
    return [
      [[longest || 4], [8]],
      [[2], [0], [16]],
    ];
  if (rows > 1) return [start.length === 16 && /colou?r|\bfc\b/.test(words) ? [FADED] : [], []];

  const { radius } = extent;
  const named =
    NUMBERS_BY_WORD.find(([pattern]) => pattern.test(words))?.[1](radius) ?? (isCoordinate ? [2 * TAP] : []);
  const vectors = vectorsFor(unknown, extent).map((vector) => start.map((_, at) => vector[at % columns]));
  // A colour of next to nothing would only hide what it paints.
  const small = columns > 2 && COLOUR.test(words) ? [] : [2 * TAP, 0.1];
  const usual = [0.5, 0, 1, ...small, 4, PIXELS, 6 * radius].map(everywhere);
  if (count > 2 && vectors.length === 0) return [kernelsFor(unknown, all), [...named.map(everywhere), ...usual]];
  // Unrelated numbers are often packed into one vector.
  const lanes =
    columns > 1 && count === 1
      ? [0.5, 0, 2 * TAP, 32].flatMap((value) => start.map((_, at) => start.with(at, value)))
      : [];
  const placings = start.length === 4 && !COLOUR.test(words) ? [UNMOVED] : [];
  return [vectors.length > 0 ? vectors : named.map(everywhere), [...usual, ...placings, ...lanes]];
}

function texelsFor({ words }: Unknown, { radius }: Extent): Candidates {
  // The depth of a scene in which nothing is in front of the model, as a distance.
  if (/depth|distance/.test(words))
    return { values: [Array<number>(4).fill(Math.ceil(1000 * radius)), ...TEXELS], meant: 1 };
  return { values: /normal|bump/.test(words) ? [LEVEL_NORMAL, ...TEXELS] : TEXELS, meant: 0 };
}

/** A texture's values are a row of texels. The numbers that a file sets are in each value, as they are. */
export function candidatesFor(unknown: Unknown, all: Unknown[], extent: Extent): Candidates {
  if (isTexture(unknown)) return texelsFor(unknown, extent);
  const { start, isFree, mayLoop, uniform, options } = unknown;
  if (options) {
    const values = options.filter((option) => String(option) !== String(start));
    return { values, meant: start.length > 1 ? 0 : Math.min(4, values.length) };
  }
  const least = unknown.isCoordinate ? TAP : 0.25;
  const isSafe = (value: number[]): boolean =>
    !mayLoop ||
    uniform.type !== 'float' ||
    (uniform.count !== undefined && !uniform.isStep) ||
    value.every((number, at) => number === start[at] || (number >= least && number <= 16));
  const seen = new Set([String(start)]);
  const [meant, others] = numbersFor(unknown, all, extent).map((values) =>
    values
      .map((value) => start.map((own, at) => (isFree(at) ? Number(value[at].toPrecision(4)) : own)))
      .filter((value) => isSafe(value) && !seen.has(String(value)) && seen.add(String(value))),
  );
  return { values: [...meant, ...others], meant: unknown.followsLight ? 0 : meant.length };
}
