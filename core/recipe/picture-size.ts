import { LIMITS } from '../limits.ts';

export const PICTURE_SIZE_EXPECTS = `WIDTHxHEIGHT, within the limit of ${LIMITS.imageSide.text}`;

/** One number is a square. */
export function parsePictureSize(text: string): [width: number, height: number] | undefined {
  const [width = 0, height = width] =
    /^(\d+)(?:\s*[x×]\s*(\d+))?$/i.exec(text.trim())?.slice(1).filter(Boolean).map(Number) ?? [];
  return Math.min(width, height) >= 1 && Math.max(width, height) <= LIMITS.imageSide.most ? [width, height] : undefined;
}
