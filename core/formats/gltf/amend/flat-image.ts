import type { GLTF } from '@gltf-transform/core';
import { bytesOfBase64 } from '../../embedded-image.ts';
import type { Gltf } from '../gltf.ts';

/** One pixel of (128, 128, 255). */
export const flatPng = (): Uint8Array =>
  bytesOfBase64('iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVQI12NoaPgPAAODAgDRhuTWAAAAAElFTkSuQmCC');

/** For an image that cannot be had. It may have to keep its number, and a GLB may not name what is not there. */
export function blankImage(gltf: Gltf, image: GLTF.IImage): void {
  Object.assign(image, { uri: undefined, mimeType: 'image/png', bufferView: gltf.addView(flatPng()) });
}
