import { crc32 } from 'node:zlib';
import type { Gltf } from '../../../core/formats/gltf/gltf.ts';
import { liveryOf } from '../../../core/formats/gltf/livery-extension.ts';
import { liveryChecksumOf } from '../../../core/formats/gltf/livery/checksum.ts';
import { memoize } from '../../../core/memoize.ts';

/** Gives each painted material the checksum of its images as they are now. They must be inside. */
export function signLiveries(gltf: Gltf): void {
  const { json } = gltf;
  const checksumOfImage = memoize((image: number) => crc32(gltf.bytesOf(json.images?.[image]?.bufferView ?? -1)));
  for (const material of json.materials ?? [])
    Object.assign(liveryOf(material) ?? {}, { checksum: liveryChecksumOf(json, material, checksumOfImage) });
}
