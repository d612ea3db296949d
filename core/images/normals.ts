import { bumpToNormals, heightsOf, isGrey, rebuildZ } from './bump.ts';
import { toImage } from './half.ts';
import type { Image, Texture } from './image.ts';
import { hasXInAlpha } from './normal-in-alpha.ts';
import { swizzled } from './swizzle.ts';

export interface Normals extends Image {
  /** It holds normals that the file holds in another form. */
  isConverted?: boolean;
}

/** What an image in the normal slot stands for. It may hold heights, or only x and y. */
export async function asNormals({ faces, lacksBlue, heights }: Texture, bumpScale: number): Promise<Normals> {
  const image = toImage(faces[0], 'data');
  if (lacksBlue || hasXInAlpha(image)) {
    const normals = lacksBlue ? image : swizzled(image, 'ag01');
    rebuildZ(normals);
    return { ...normals, isConverted: true };
  }
  if (!isGrey(image)) return image;
  return { ...bumpToNormals(image, (await heights?.()) ?? heightsOf(faces[0]), bumpScale), isConverted: true };
}
