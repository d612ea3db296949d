import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import pLimit from 'p-limit';
import { join } from '../../core/files/paths.ts';
import { groupBy } from '../../core/group-by.ts';
import { imageFormatOf } from '../../core/images/formats.ts';
import { mayBeFlatMirror, withMaps } from '../../core/images/mirror.ts';
import { safestOf } from '../../core/images/treatment.ts';
import { onInputError } from '../../core/installation-error.ts';
import { unusableMap } from '../../core/maps/unusable-map.ts';
import type { TextureSettings } from '../../core/recipe/texture-settings.ts';
import { readCached, touchCached, trimCache, writeCached } from '../files/cache-file.ts';
import { hasIntactMark } from '../files/marks.ts';
import { encodeMap, type EncodedMap } from './encode-map.ts';
import { MapDecoder, type SourceMap } from './map-decoder.ts';
import { markImage } from './mark-image.ts';

export interface Report {
  warnings: Set<string>;
  /** Whole sentences. */
  notes: string[];
}

const [FOLDER, MOST_BYTES] = ['textures', 1e9];
/** The cache is trimmed at the first write, and again after this many bytes. */
const TRIM_BYTES = MOST_BYTES / 20;
/** A later bake must still know these for Drydock's own. */
const KEPT_MARKS = ['bake', 'orm'] as const;

/** It bounds the pixels in memory. Node has four threads for sharp, and one more image is got ready meanwhile. */
const limit = pLimit(5);
/** Models that are converted side by side often share a map. */
const underWay = new Map<string, Promise<EncodedMap>>();
let untrimmedBytes = Infinity;

const sha256Of = (data: Uint8Array | string): string => createHash('sha256').update(data).digest('hex');

/** The new bytes of each map that changes. Equal files become one array, which suits the uses of all. */
export async function shrinkMaps(
  sources: SourceMap[],
  { textures, textureQuality, maxTextureSize, compress = false }: TextureSettings,
  { warnings, notes }: Report,
): Promise<Map<SourceMap, Uint8Array>> {
  const settings = { textures, textureQuality, maxTextureSize, compress: compress && textures === 'auto' };
  const [hashes, lengths] = [new Map<SourceMap, string>(), new Map<string, number>()];
  for (const source of sources) {
    const bytes = source.read();
    const hash = sha256Of(bytes);
    hashes.set(source, hash);
    lengths.set(hash, bytes.length);
  }
  const groups = [...groupBy(sources, (source) => hashes.get(source) as string)];
  const decoder = new MapDecoder(hashes);
  let hasFailed = false;
  const encode = async (hash: string, equals: SourceMap[]): Promise<EncodedMap> => {
    const [source] = equals;
    const treatment = safestOf(equals.flatMap(({ uses }) => uses));
    const surfaces = equals.flatMap((each) => each.surfaces).filter(mayBeFlatMirror);
    const under = new Set(surfaces.map((surface) => JSON.stringify(withMaps(surface, (map) => hashes.get(map)))));
    if (hasFailed) return {};
    return cached(sha256Of(JSON.stringify([hash, treatment, [...under].sort(), settings])), async () => {
      // Also where the bytes stay, since a damaged map must not ship.
      const bytes = source.read();
      const image = await decoder.decode(source, bytes, treatment);
      const isOnMirror = await decoder.isOnFlatMirror(image, surfaces);
      return encodeKeepingMark(bytes, image, { ...treatment, isOnMirror }, settings);
    }).catch(
      onInputError(({ message }) => {
        hasFailed = true;
        throw unusableMap(source.name, message);
      }),
    );
  };
  // The largest start first, so that no core is left alone with one at the end.
  const inTurn = groups.toSorted(([a], [b]) => (lengths.get(b) ?? 0) - (lengths.get(a) ?? 0));
  const encodings = new Map(inTurn.map(([hash, equals]) => [hash, limit(encode, hash, equals)]));
  const results = await Promise.all(groups.map(([hash]) => encodings.get(hash) as Promise<EncodedMap>));

  const changed = new Map<SourceMap, Uint8Array>();
  for (const [at, { bytes, notInFormat, notInSize }] of results.entries()) {
    const equals = groups[at][1];
    const [{ name, read }] = equals;
    if (bytes) for (const source of equals) changed.set(source, bytes);
    if (notInFormat) notes.push(`The map "${name}" is a ${imageFormatOf(bytes ?? read())?.name}: ${notInFormat}.`);
    if (notInSize) warnings.add(`the map "${name}" keeps its size: ${notInSize}`);
  }
  return changed;
}

const encodeKeepingMark: typeof encodeMap = async (source, ...rest) => {
  const encoded = await encodeMap(source, ...rest);
  const mark = encoded.bytes && KEPT_MARKS.find((kind) => hasIntactMark(source, kind));
  return mark && encoded.bytes ? { ...encoded, bytes: await markImage(mark, encoded.bytes) } : encoded;
};

async function cached(key: string, encode: () => Promise<EncodedMap>): Promise<EncodedMap> {
  const name = join(FOLDER, key);
  const checksumOf = ({ bytes, notInFormat, notInSize }: EncodedMap): number =>
    crc32(`${key} ${notInFormat} ${notInSize}`, crc32(bytes instanceof Uint8Array ? bytes : ''));
  const known = readCached<EncodedMap & { checksum: number }>(name);
  if (known && known.checksum === checksumOf(known)) return (touchCached(name), known);
  const running = underWay.get(key);
  if (running) return running;

  const encoding = encode();
  underWay.set(key, encoding);
  const encoded = await encoding.finally(() => underWay.delete(key));
  if ((untrimmedBytes += encoded.bytes?.length ?? 0) > TRIM_BYTES) {
    untrimmedBytes = 0;
    trimCache(FOLDER, MOST_BYTES);
  }
  writeCached(name, { ...encoded, checksum: checksumOf(encoded) });
  return encoded;
}
