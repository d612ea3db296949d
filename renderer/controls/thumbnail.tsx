import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ImageHandle } from '../../core/protocol.ts';
import { sceneBlobs } from '../link/blobs.ts';

const SIDE = 96;

/** Picks pixels instead of averaging them, so that it costs the same for any size of image. */
function toDataUrl({ width, height, channels }: ImageHandle, pixels: Uint8Array): string {
  const small = new ImageData(SIDE, SIDE);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [x, y] = [((at % SIDE) * width) / SIDE, (Math.floor(at / SIDE) * height) / SIDE];
    const source = channels * (Math.floor(y) * width + Math.floor(x));
    for (let channel = 0; channel < 3; channel++) small.data[4 * at + channel] = pixels[source + (channel % channels)];
    small.data[4 * at + 3] = 255;
  }
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  // This keeps the canvas off the GPU, where reading it back would wait for the viewport's frame.
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(small, 0, 0);
  return canvas.toDataURL();
}

export function Thumbnail({ image }: { image?: ImageHandle }): JSX.Element {
  const url = useSignal<string | undefined>(undefined);
  useEffect(() => {
    let isWanted = true;
    if (!image) url.value = undefined;
    else {
      // A failure means that a newer image is on its way.
      sceneBlobs.get(image.key).then(
        (pixels) => isWanted && (url.value = toDataUrl(image, pixels)),
        () => undefined,
      );
    }
    return () => void (isWanted = false);
  }, [image?.key]);
  return url.value ? <img class="thumbnail" src={url.value} alt="" draggable={false} /> : <i class="thumbnail" />;
}
