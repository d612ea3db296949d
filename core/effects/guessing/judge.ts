/** What is wrong with a trial picture. */
export type Fault = 'nothing' | 'black' | 'white' | 'glaring' | 'flat' | 'streaked' | 'unchanged';

export interface Verdict {
  fault?: Fault;
  /** From 0 to 1: how much it looks like an effect that works. */
  merit: number;
}

/** Square pictures, as RGBA bytes. */
export interface TrialPictures {
  drawn: Uint8Array;
  /** What it was drawn over. */
  before: Uint8Array;
  /** The model's pixels, when that is drawn plainly. */
  outline?: Set<number>;
}

/** Of 255: the least change that is seen, and the brightest that passes for black. */
const FAINT = 4;
const DARK = 16;
const FEWEST_PIXELS = 4;

const brightnessAt = (picture: Uint8Array, pixel: number): number =>
  Math.max(picture[4 * pixel], picture[4 * pixel + 1], picture[4 * pixel + 2]);

function distance(a: Uint8Array, first: number, b: Uint8Array, second: number): number {
  let most = 0;
  for (let lane = 0; lane < 3; lane++) most = Math.max(most, Math.abs(a[4 * first + lane] - b[4 * second + lane]));
  return most;
}

const meanOf = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each, 0) / (numbers.length || 1);

function covarianceOf(a: number[], b: number[]): number {
  const [meanA, meanB] = [meanOf(a), meanOf(b)];
  return meanOf(a.map((each, at) => (each - meanA) * (b[at] - meanB)));
}

export const pixelsOf = (picture: Uint8Array): number[] =>
  Array.from({ length: picture.length / 4 }, (_, pixel) => pixel);

const isFlat = (picture: Uint8Array): boolean =>
  pixelsOf(picture).every((pixel) => distance(picture, pixel, picture, 0) < FAINT);

/** All its rows are alike, or all its columns: what a lookup gives that has run off the edge of its image. */
function isStreaked(picture: Uint8Array): boolean {
  const side = Math.sqrt(picture.length / 4);
  return [(pixel: number) => pixel % side, (pixel: number) => pixel - (pixel % side)].some((firstOf) =>
    pixelsOf(picture).every((pixel) => distance(picture, pixel, picture, firstOf(pixel)) < FAINT),
  );
}

/** An effect on the model, or one that paints the screen. It is best where it keeps the outline and has shading. */
export function judgeDrawing({ drawn, before, outline }: TrialPictures, mayBeFlat: boolean): Verdict {
  const pixels = pixelsOf(drawn);
  const changed = pixels.filter((pixel) => distance(drawn, pixel, before, pixel) >= FAINT);
  const lit = changed.filter((pixel) => brightnessAt(drawn, pixel) > DARK);
  if (changed.length < FEWEST_PIXELS) return { fault: 'nothing', merit: 0 };
  if (lit.length < Math.max(FEWEST_PIXELS, changed.length / 50)) return { fault: 'black', merit: 0 };
  if (!mayBeFlat && isFlat(drawn)) return { fault: 'flat', merit: 0 };
  const overlap = lit.filter((pixel) => outline?.has(pixel)).length;
  const fit = overlap / (lit.length + (outline?.size ?? 0) - overlap);
  // With no outline to keep, what is dark belongs to the pattern.
  const levels = (outline ? lit : pixels).map((pixel) => brightnessAt(drawn, pixel));
  const shading = Math.min(1, Math.sqrt(covarianceOf(levels, levels)) / 25);
  const contrast = Math.min(1, meanOf(lit.map((pixel) => distance(drawn, pixel, before, pixel))) / 40);
  const form = outline ? (0.1 + 0.9 * fit) * (0.6 + 0.4 * shading) : 0.3 + 0.7 * shading;
  return { merit: form * (0.5 + 0.5 * contrast) * Math.min(1, meanOf(levels) / 80) };
}

/** The one colour of all that was drawn, if it has no shading and no pattern. */
export function onlyColourOf({ drawn, before }: TrialPictures): number[] | undefined {
  const changed = pixelsOf(drawn).filter((pixel) => distance(drawn, pixel, before, pixel) >= FAINT);
  const middle = changed[changed.length >> 1];
  const others = changed.filter((pixel) => distance(drawn, pixel, drawn, middle) >= FAINT);
  return others.length < changed.length / 20 ? [...drawn.subarray(4 * middle, 4 * middle + 3)] : undefined;
}

/** Takes out of a picture the flat colour that its sprite was given, which is no work of the effect's. */
export function withoutKey({ drawn, before }: TrialPictures, colour: number[]): TrialPictures {
  const key = Uint8Array.from(colour, (level) => 255 * level);
  return { before, drawn: drawn.map((level, at) => (distance(drawn, at >> 2, key, 0) < FAINT ? before[at] : level)) };
}

/** A post-process is best where the scene is plainly changed, and still there, about as bright as it was. */
export function judgeFilter({ drawn, before }: TrialPictures): Verdict {
  const pixels = pixelsOf(drawn);
  const changes = pixels.map((pixel) => distance(drawn, pixel, before, pixel));
  const now = pixels.map((pixel) => brightnessAt(drawn, pixel));
  if (changes.filter((change) => change >= FAINT).length < FEWEST_PIXELS) return { fault: 'unchanged', merit: 0 };
  if (now.filter((level) => level > DARK).length < pixels.length / 50) return { fault: 'black', merit: 0 };
  if (isFlat(drawn)) return { fault: 'flat', merit: 0 };
  const burnt = now.filter((level, pixel) => level >= Math.min(255, 3 * brightnessAt(before, pixel)));
  if (burnt.length > 0.8 * pixels.length) return { fault: 'glaring', merit: 0 };
  if (isStreaked(drawn)) return { fault: 'streaked', merit: 0 };
  // The brightest channel alone would not mind a colour cast.
  const [shown, had] = [drawn, before].map((picture) =>
    pixels.map((pixel) => picture[4 * pixel] + picture[4 * pixel + 1] + picture[4 * pixel + 2]),
  );
  const likeness =
    Math.abs(covarianceOf(shown, had)) / Math.sqrt(covarianceOf(shown, shown) * covarianceOf(had, had) || 1);
  const brightness = Math.min(meanOf(shown), meanOf(had)) / Math.max(meanOf(shown), meanOf(had));
  // An outline changes few pixels, but those plainly.
  const bold = changes.filter((change) => change > 10 * FAINT).length / pixels.length;
  const plainness = Math.min(1, Math.max(meanOf(changes) / 6, bold / 0.02));
  const kept =
    1 - changes.filter((change, at) => change >= FAINT && (now[at] === 255 || now[at] === 0)).length / pixels.length;
  return {
    merit:
      (0.3 + 0.7 * kept) *
      (0.1 + 0.9 * Math.min(1, likeness / 0.85)) *
      (0.3 + 0.7 * brightness) *
      (0.2 + 0.8 * plainness),
  };
}
