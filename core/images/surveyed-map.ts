import { hasFewColours, swatchSizeOf } from './flat-art.ts';
import { hasAlpha, type Image } from './image.ts';
import { holdsNormals } from './loss.ts';
import { pickTexels, reduce, type Size } from './reduce.ts';
import type { Treatment } from './treatment.ts';

/** A map, with what its pixels add to what its uses say. */
export interface SurveyedMap {
  image: Image;
  treatment: Treatment;
  /** For flat art, whether a model reads the insides of large swatches, or single texels. */
  art?: 'swatches' | 'pixels';
  /** See `swatchSizeOf`. */
  swatchSize: number;
}

/** Such a swatch holds a whole block of any codec. */
const LARGE_SWATCH = 8;

export function surveyMap(image: Image, use: Treatment): SurveyedMap {
  const kind = use.kind === 'normal' && !holdsNormals(image) ? 'data' : use.kind;
  const swatchSize = kind === 'normal' ? 0 : swatchSizeOf(image);
  const isFlat = use.isPixelated === true || swatchSize > 0 || (kind === 'colour' && hasFewColours(image));
  const art = swatchSize >= LARGE_SWATCH && !use.isPixelated ? 'swatches' : 'pixels';
  return { image, treatment: { ...use, kind }, art: isFlat ? art : undefined, swatchSize };
}

/** To a size that is no larger than its own. */
export function scaledTo({ image, treatment, swatchSize }: SurveyedMap, size: Size): Image {
  if (size.width === image.width && size.height === image.height) return image;
  // Swatches that would become narrower than two texels are a fine pattern, which is mixed like any other.
  const isPalette = swatchSize * size.width >= 2 * image.width && !(treatment.isOpacity && hasAlpha(image));
  return treatment.isPixelated || isPalette ? pickTexels(image, size) : reduce(image, size, treatment);
}
