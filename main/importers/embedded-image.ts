import { imageStem } from '../../core/maps/names.ts';
import type { MapRef } from '../../core/model/material.ts';

export type ImageRef = Pick<MapRef, 'asked' | 'embedded'>;

const SIGNATURES = Object.entries({
  png: /^.PNG/s,
  jpg: /^\xff\xd8\xff/,
  webp: /^RIFF.{4}WEBP/s,
  ktx2: /^.KTX 20/s,
  dds: /^DDS /,
  psd: /^8BPS/,
  bmp: /^BM/,
  // TGA has no signature, only a header with few valid values.
  // oxlint-disable-next-line no-control-regex
  tga: /^.[\0\x01][\x01-\x03\x09-\x0b]/s,
});

/** An image inside a model, under a name whose extension fits its content. Undefined if that is of no known kind. */
export function embeddedImage(name: string, bytes: Uint8Array): ImageRef | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const [extension] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  // A copy, so that the material can go to another thread without the whole file.
  return extension ? { asked: `${imageStem(name)}.${extension}`, embedded: new Uint8Array(bytes) } : undefined;
}

/** The bytes of a `data:` URI, or undefined for any other. */
export function bytesOfDataUri(uri: string): Uint8Array | undefined {
  return /^data:/i.test(uri) ? Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64') : undefined;
}

/** Many exporters write a plain path where a URI belongs, so a stray % stays as it is. */
export function pathOfUri(uri: string): string {
  const path = uri.replace(/^file:(\/\/)?/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
