import { messageOf } from '../../core/diagnostic.ts';
import type { Image } from '../../core/images/image.ts';
import { loadPart } from '../../core/installation-error.ts';
import { serveTasks } from '../threads/serve-tasks.ts';

export interface BasisJob {
  image: Image;
  isColour: boolean;
  hasAlpha: boolean;
  /** ETC1S of this quality, from 1 to 255, with mipmaps. Without it, UASTC of this one level. */
  etc1sQuality?: number;
  /** From 0 to 4. */
  uastcEffort?: number;
  /** Gives up a little of UASTC's quality for a smaller file. */
  tradesQuality?: boolean;
}

/** A KTX2, or why the encoder could not be loaded. */
export type BasisResult = { bytes: Uint8Array } | { missing: string };

/** Of Basis Universal's own JavaScript API. The package's wrapper cannot set how mipmaps are made, and prints as it goes. */
interface Encoder extends Record<`set${string}`, (...values: unknown[]) => void> {
  encode: (file: Uint8Array) => number;
  delete: () => void;
}

/** The compiler sees only the package's entry for browsers. */
interface NodeEntry {
  NodeBasisEncoder: new () => { init: () => Promise<{ BasisEncoder: new () => Encoder }> };
}

const [RAW_RGBA, BOX_FILTER] = [0, 0];
const HEADER_ROOM = 1 << 16;

let loading: Promise<new () => Encoder> | undefined;

async function loadEncoder(): Promise<new () => Encoder> {
  const { NodeBasisEncoder } = (await import('ktx2-encoder')) as unknown as NodeEntry;
  return (await new NodeBasisEncoder().init()).BasisEncoder;
}

async function encode(job: BasisJob): Promise<BasisResult> {
  const { image, isColour, hasAlpha, etc1sQuality, uastcEffort = 0, tradesQuality = false } = job;
  const Encoder = await (loading ??= loadPart(loadEncoder)).catch(messageOf);
  if (typeof Encoder === 'string') return { missing: Encoder };
  const encoder = new Encoder();
  try {
    encoder.setStatusOutput(false);
    encoder.setCreateKTX2File(true);
    encoder.setUASTC(etc1sQuality === undefined);
    encoder.setPerceptual(isColour);
    encoder.setKTX2AndBasisSRGBTransferFunc(isColour);
    encoder.setForceAlpha(hasAlpha);
    encoder.setMipGen(etc1sQuality !== undefined);
    if (etc1sQuality === undefined) {
      encoder.setKTX2UASTCSupercompression(true);
      encoder.setPackUASTCFlags(uastcEffort);
      encoder.setRDOUASTC(tradesQuality);
    } else {
      encoder.setQualityLevel(etc1sQuality);
      encoder.setETC1SCompressionLevel(1);
      encoder.setMipSRGB(isColour);
      encoder.setMipFilter(BOX_FILTER);
      encoder.setMipWrapping(false);
    }
    encoder.setSliceSourceImage(0, image.pixels, image.width, image.height, RAW_RGBA);
    const file = new Uint8Array(image.pixels.length + HEADER_ROOM);
    const length = encoder.encode(file);
    if (length === 0) throw new Error(`the KTX2 encoder failed on ${image.width} x ${image.height} texels`);
    return { bytes: file.slice(0, length) };
  } finally {
    encoder.delete();
  }
}

serveTasks({ encode });
