import type { Warn } from '../../../asset/asset.ts';
import { concat } from '../../../concat.ts';
import { basename } from '../../../files/paths.ts';
import { bytesOfBase64, embeddedImage, type ImageRef } from '../../embedded-image.ts';
import { isPlaceholderPath } from '../../reader.ts';
import type { FbxObject } from '../objects.ts';
import type { Value } from '../record.ts';

export const pathOf = ({ record }: FbxObject): string =>
  ['RelativeFilename', 'FileName', 'Filename']
    .map((name) => record.textOf(name))
    .find((path) => !isPlaceholderPath(path)) ?? '';

/** A text file holds them as base64. */
function bytesOf(values: Value[]): Uint8Array {
  const pieces = values.map((piece) =>
    piece instanceof Uint8Array ? piece : bytesOfBase64(typeof piece === 'string' ? piece : ''),
  );
  return pieces.length === 1 ? pieces[0] : concat(Uint8Array, pieces);
}

/** By path. Of several videos with one path, only the first has the content. */
export function readEmbeddedImages(objects: FbxObject[], warn: Warn): Map<string, ImageRef> {
  const images = new Map<string, ImageRef>();
  const names = new Set<string>();
  for (const video of objects.filter(({ record }) => record.name === 'Video')) {
    const bytes = bytesOf(video.record.first('Content')?.values ?? []);
    const [path, name] = [pathOf(video), basename(pathOf(video))];
    if (bytes.length === 0 || images.has(path)) continue;
    const image = embeddedImage(name && !names.has(name) ? name : `image ${images.size + 1}`, bytes);
    names.add(name);
    if (image) images.set(path, image);
    else warn(`the embedded image "${name}" is left out: it is of no kind that Drydock reads`);
  }
  return images;
}
