import { createRequire } from 'node:module';
import { InputError } from '../../../core/diagnostic.ts';
import { checkSize, type Bitmap, type Texture } from '../../../core/images/image.ts';
import { installedPath } from '../../files/installation.ts';
import { loadPart } from '../../../core/installation-error.ts';

interface Ktx2File {
  isValid(): boolean;
  isHDR(): boolean;
  getFaces(): number;
  startTranscoding(): number;
  transcodeImage(
    to: Uint8Array,
    level: number,
    layer: number,
    face: number,
    format: number,
    ...flags: number[]
  ): number;
  close(): void;
  delete(): void;
}

interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

const [RGBA32, RGBA_HALF] = [13, 25];
/** The one fixed format, ASTC 4x4 with floats, that UASTC HDR goes by. Other Basis files name none. */
const UASTC_HDR = 1000066000;

let transcoder: Promise<Basis> | undefined;

async function loadTranscoder(): Promise<Basis> {
  const start = createRequire(import.meta.url)(installedPath('dist/basis_transcoder.cjs')) as (
    options: Record<'print' | 'printErr', () => void>,
  ) => Promise<Basis>;
  const basis = await start({ print() {}, printErr() {} });
  basis.initializeBasis();
  return basis;
}

/** The top level of a Basis Universal texture: ETC1S or UASTC. */
export async function decode(bytes: Buffer): Promise<Texture> {
  const [format, width, height] = [12, 20, 24].map((at) => bytes.readUInt32LE(at));
  if (format !== 0 && format !== UASTC_HDR) {
    throw new InputError(`this KTX2 holds Vulkan format ${format}, and only Basis ETC1S and UASTC are read`);
  }
  checkSize(width, height);
  const [start, stored, unpacked] = [80, 88, 96].map((at) => Number(bytes.readBigUInt64LE(at)));
  // UASTC takes a byte a pixel. ETC1S gives its unpacked size as 0.
  if (start + stored > bytes.length || (unpacked > 0 && unpacked < width * height)) throw new RangeError();

  // The transcoder would call a Buffer's constructor, and Node warns of that.
  const file = new (await (transcoder ??= loadPart(loadTranscoder))).KTX2File(new Uint8Array(bytes));
  try {
    if (!file.isValid() || file.getFaces() === 0 || !file.startTranscoding()) throw new RangeError();
    const faces = Array.from({ length: file.getFaces() }, (_, face) => {
      const pixels = new (file.isHDR() ? Uint16Array : Uint8Array)(4 * width * height);
      const target = file.isHDR() ? RGBA_HALF : RGBA32;
      if (!file.transcodeImage(new Uint8Array(pixels.buffer), 0, 0, face, target, 0, -1, -1)) throw new RangeError();
      return { width, height, pixels } as Bitmap;
    });
    return { faces };
  } finally {
    file.close();
    file.delete();
  }
}
