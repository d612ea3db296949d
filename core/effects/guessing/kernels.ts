import type { Unknown } from './unknowns.ts';

/** The distance between two taps of a blur, in texture coordinates. */
export const TAP = 1 / 256;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

const listOf = <Item>(length: number, itemAt: (at: number) => Item): Item[] =>
  Array.from({ length }, (_, at) => itemAt(at));

/** How many steps each tap lies from the middle. They go 0, 1, -1, 2, -2, unless the file's own weights peak midway. */
function stepsOf(count: number, others: Unknown[]): number[] {
  const peaksMidway = ({ uniform, start }: Unknown): boolean =>
    uniform.count === count &&
    start[uniform.columns * (count >> 1)] > Math.max(start[0], start.at(-uniform.columns) ?? 0);
  const isInARow = others.some(peaksMidway);
  return listOf(count, (at) => (isInARow ? at - (count - 1) / 2 : Math.ceil(at / 2) * (at % 2 ? 1 : -1) || 0));
}

function bellOver(steps: number[]): number[] {
  const width = Math.max(1, steps.length / 4);
  const heights = steps.map((step) => Math.exp(-0.5 * (step / width) ** 2));
  const sum = heights.reduce((total, height) => total + height);
  return heights.map((height) => height / sum);
}

/** What an array may be in a filter: weights that add up to 1, offsets, or both in each item. The likeliest come first. */
export function kernelsFor({ uniform, words, isCoordinate }: Unknown, others: Unknown[]): number[][] {
  const { columns, count = 1 } = uniform;
  const steps = stepsOf(count, others);
  const bell = bellOver(steps);
  const items = (itemAt: (at: number) => number[]): number[] =>
    listOf(count, (at) => listOf(columns, (lane) => itemAt(at)[lane] ?? 0)).flat();
  // A shader that reads each tap on both sides needs half of each weight, and one with a gain still less.
  const weights = [1, 0.5, 0.2].map((share) => items((at) => listOf(4, () => share * bell[at])));
  const isVertical = /\b(v|y|vert|vertical)\b/.test(words) && columns > 1;
  // The shader itself may turn pixels into coordinates.
  const lines = [TAP, 1.5].map((tap) =>
    items((at) => (isVertical ? [0, tap * steps[at]] : [tap * steps[at], 0, bell[at], bell[at]])),
  );
  const discs = [4 * TAP, 1].map((radius) =>
    items((at) => [Math.cos, Math.sin].map((part) => radius * Math.sqrt(at / count) * part(GOLDEN_ANGLE * at))),
  );
  const isDisc = columns > 1 && /poisson|dis[ck]|jitter/.test(words);
  const offsets = isDisc ? [...discs, ...lines] : [...lines, ...discs];
  const isWeights = /weight|coeff/.test(words) && !/offset/.test(words);
  const isOffsets = isCoordinate || /offset|tap|sampl|coord|uv/.test(words) || columns === 2;
  return isOffsets && !isWeights ? [...offsets, ...weights] : [...weights, ...offsets];
}
