import { crc32 } from 'node:zlib';
import type { FileSource } from '../../../core/files/file-source.ts';
import { hasGreenDown } from '../../../core/images/green-down.ts';
import { narrowGrey } from '../../../core/images/grey.ts';
import { gpuFormatOf } from '../../../core/images/gpu-size.ts';
import { hasHalfTones } from '../../../core/images/half-tones.ts';
import { hasAlpha, solidTexels } from '../../../core/images/image.ts';
import type { ImageHandle } from '../../../core/protocol.ts';
import { bytesOf, loadImage, type ImageRequest } from '../../../pipeline/images/load-image.ts';

export type LoadedImage = Omit<ImageHandle, 'key'> & { bytes: Uint8Array };

/** An image's pixels as a page takes them, with what is worth knowing of them. */
export async function loadShownImage(request: ImageRequest, files: FileSource): Promise<LoadedImage> {
  const file = bytesOf(request, files);
  const image = await loadImage(request, files, file);
  const isTranslucent = hasAlpha(image);
  const solid = isTranslucent ? solidTexels(image, 'alpha') : undefined;
  const grey = request.readsRed ? narrowGrey(image.pixels) : undefined;
  // A copy, because memory that a native decoder owns cannot be handed to another thread.
  return {
    width: image.width,
    height: image.height,
    layers: image.layers,
    channels: grey ? 1 : 4,
    hasAlpha: isTranslucent,
    gpuFormat: gpuFormatOf(file),
    holes: solid?.includes(0) ? crc32(solid) : undefined,
    isAllHoles: solid?.includes(1) === false,
    hasHalfTones: request.opacity && hasHalfTones(image, request.opacity),
    hasGreenDown: request.bumpScale === undefined ? undefined : hasGreenDown(image),
    bytes: grey ?? new Uint8Array(image.pixels),
  };
}
