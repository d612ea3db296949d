import { imageFormatOf } from './formats.ts';

/** How an engine holds a map: as plain texels, or in the blocks that Basis ETC1S or UASTC are transcoded to. */
export type GpuFormat = 'rgba' | 'etc1s' | 'etc1s-alpha' | 'uastc';

/** Of a block of 4 x 4 texels: BC1 or ETC1 takes 8, and BC7, ASTC or ETC2 with alpha 16. */
const BLOCK_BYTES = { etc1s: 8, 'etc1s-alpha': 16, uastc: 16 };
/** Where a KTX2 says where its descriptor is, and what that calls ETC1S and how long it is with one sample. */
const KTX2 = { descriptorAt: 48, modelAt: 12, etc1s: 163, oneSample: 44 };

/** Of an image file. Only a KTX2 stays compressed. */
export function gpuFormatOf(file: Uint8Array): GpuFormat {
  if (imageFormatOf(file)?.name !== 'KTX2' || file.length < KTX2.descriptorAt + 8) return 'rgba';
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const [start, length] = [0, 4].map((at) => view.getUint32(KTX2.descriptorAt + at, true));
  if (file[start + KTX2.modelAt] !== KTX2.etc1s) return 'uastc';
  return length > KTX2.oneSample ? 'etc1s-alpha' : 'etc1s';
}

/** What a map takes on the GPU, with all its mipmaps. */
export function gpuBytesOf({ width, height }: { width: number; height: number }, format: GpuFormat = 'rgba'): number {
  const own =
    format === 'rgba' ? 4 * width * height : BLOCK_BYTES[format] * Math.ceil(width / 4) * Math.ceil(height / 4);
  if (width <= 1 && height <= 1) return own;
  return own + gpuBytesOf({ width: Math.max(width >> 1, 1), height: Math.max(height >> 1, 1) }, format);
}
