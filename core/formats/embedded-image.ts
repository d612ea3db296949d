import { fromBase64 } from '@exodus/bytes/base64.js';
import { imageFormatOf } from '../images/formats.ts';
import { imageStem } from '../maps/names.ts';
import type { MapRef } from '../model/material.ts';
import { orUndefined } from '../or-undefined.ts';

export type ImageRef = Pick<MapRef, 'asked' | 'embedded'>;

/** An image inside a model, under a name whose extension fits its content. Undefined if that is of no known kind. */
export function embeddedImage(name: string, bytes: Uint8Array): ImageRef | undefined {
  const extension = imageFormatOf(bytes)?.extensions[0];
  // A copy, so that the material can go to another thread without the whole file.
  return extension ? { asked: `${imageStem(name)}.${extension}`, embedded: new Uint8Array(bytes) } : undefined;
}

/** Exporters break it into lines, and are careless with its last letters. */
export function bytesOfBase64(text: string): Uint8Array {
  const strict = orUndefined(() => fromBase64(text));
  if (strict) return strict;
  const letters = text
    .split(/=|%3D/i, 1)[0]
    .replace(/[^\w+/-]+/g, '')
    .replaceAll('-', '+')
    .replaceAll('_', '/');
  const whole = fromBase64(letters.padEnd(4 * Math.ceil(letters.length / 4), 'A'));
  return whole.subarray(0, Math.floor((3 * letters.length) / 4));
}

/** The bytes of a `data:` URI, or undefined for any other. */
export function bytesOfDataUri(uri: string): Uint8Array | undefined {
  return /^data:/i.test(uri) ? bytesOfBase64(uri.slice(uri.indexOf(',') + 1)) : undefined;
}

/** Many exporters write a plain path where a URI belongs, so a stray % stays as it is. */
export function pathOfUri(uri: string): string {
  const path = uri.replace(/^file:(\/\/)?/i, '');
  return orUndefined(() => decodeURIComponent(path)) ?? path;
}
