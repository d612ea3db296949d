import { availableParallelism } from 'node:os';
import { KHR_DF_PRIMARIES_UNSPECIFIED, read, write, type KTX2Container } from 'ktx-parse';
import pLimit from 'p-limit';
import { suitsEtc1s, type TextureQuality } from '../../core/images/encoding-rules.ts';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { lossOf, sampleOf, shiftOf } from '../../core/images/loss.ts';
import { mipmapsOf } from '../../core/images/reduce.ts';
import type { SurveyedMap } from '../../core/images/surveyed-map.ts';
import type { Treatment } from '../../core/images/treatment.ts';
import { failedToLoad, InstallationError } from '../../core/installation-error.ts';
import { decodeImage } from '../images/decode-image.ts';
import { Thread, ThreadDeath } from '../threads/thread.ts';
import type { BasisJob, BasisResult } from './basis-worker.ts';

const [LOW_ETC1S, NORMAL_ETC1S] = [128, 224];
/** How far ETC1S may shift the mean colour of a patch of this many texels a side, on average, in steps of a byte. */
const [PATCH, MOST_PATCH_SHIFT] = [8, 2];
/** It is fixed, so that the bytes do not depend on the number of threads. */
const STRIP_TEXELS = 1 << 19;
/** How far any texel of pixel art may shift, in steps of a byte. */
const MOST_SHIFT = 4;

const limit = pLimit(Math.min(availableParallelism(), 8));
const idle: Thread[] = [];

/** With mipmaps. Its sides must be multiples of 4. Undefined for pixel art whose colours would shift. */
export async function encodeKtx2(
  image: Image,
  treatment: Treatment,
  quality: TextureQuality,
  art: SurveyedMap['art'],
): Promise<Uint8Array | undefined> {
  const job = { image, isColour: treatment.kind === 'colour', hasAlpha: hasAlpha(image) };
  const facts = { ...image, hasAlpha: job.hasAlpha, isGrey: () => isOneChannel(image) };
  const isSmall =
    !art && suitsEtc1s(facts, treatment, quality) && (quality === 'low' || (await keepsShades(job, treatment)));
  const isDelicate = art ?? treatment.isUnderMask;
  const uastcEffort = quality === 'high' ? 2 : isDelicate ? 1 : 0;
  const file = isSmall
    ? await runBasis({ ...job, etc1sQuality: quality === 'low' ? LOW_ETC1S : NORMAL_ETC1S })
    : await encodeUastc({ ...job, uastcEffort, tradesQuality: quality === 'low' && !isDelicate }, treatment);
  // KHR_texture_basisu asks this of all that is not colour.
  if (!job.isColour) file.dataFormatDescriptor[0].colorPrimaries = KHR_DF_PRIMARIES_UNSPECIFIED;
  const bytes = write(file, { keepWriter: true });
  return art === 'pixels' && lossOf(image, await decodeImage(bytes, ''), treatment).most > MOST_SHIFT
    ? undefined
    : bytes;
}

/** ETC1S has five bits for a colour. Grain hides that, but a large plain area may come out visibly off. */
async function keepsShades(job: BasisJob, treatment: Treatment): Promise<boolean> {
  const image = sampleOf(job.image);
  const trial = await decodeImage(write(await runBasis({ ...job, image, etc1sQuality: NORMAL_ETC1S })), '');
  return shiftOf(image, trial, treatment, PATCH) <= MOST_PATCH_SHIFT;
}

function isOneChannel({ pixels }: Image): boolean {
  for (let at = 0; at < pixels.length; at += 4)
    if (pixels[at] !== pixels[at + 1] || pixels[at] !== pixels[at + 2]) return false;
  return true;
}

/** No block depends on another, and Zstandard frames may follow each other, so strips are simply joined. */
async function encodeUastc(job: BasisJob, treatment: Treatment): Promise<KTX2Container> {
  const levels = await Promise.all(
    mipmapsOf(job.image, treatment).map((level) =>
      Promise.all(stripsOf(level).map((image) => runBasis({ ...job, image }))),
    ),
  );
  return Object.assign(levels[0][0], {
    pixelHeight: job.image.height,
    levelCount: levels.length,
    levels: levels.map((strips) => ({
      levelData: Buffer.concat(strips.map((strip) => strip.levels[0].levelData)),
      uncompressedByteLength: strips.reduce((sum, strip) => sum + strip.levels[0].uncompressedByteLength, 0),
    })),
  });
}

function stripsOf({ width, height, pixels }: Image): Image[] {
  const rows = 4 * Math.ceil(STRIP_TEXELS / width / 4);
  return Array.from({ length: Math.ceil(height / rows) }, (_, strip) => ({
    width,
    height: Math.min(rows, height - strip * rows),
    pixels: pixels.subarray(4 * width * rows * strip, 4 * width * rows * (strip + 1)),
  }));
}

function runBasis({ image, ...job }: BasisJob): Promise<KTX2Container> {
  return limit(async () => {
    // WebAssembly never gives memory back, so the thread soon ends.
    const thread = idle.pop() ?? new Thread('dist/basis-worker.js', { idleMs: 2000, worker: { stderr: true } });
    // A view would take all of its buffer along.
    const input = { ...job, image: { ...image, pixels: new Uint8Array(image.pixels) } };
    try {
      const result = (await thread.run('encode', input, {})) as BasisResult;
      if ('missing' in result) throw new InstallationError(result.missing);
      idle.push(thread);
      return read(result.bytes);
    } catch (error) {
      // An encoder that has failed is not sound.
      await thread.close();
      if (error instanceof ThreadDeath) failedToLoad(error);
      throw error;
    }
  });
}
