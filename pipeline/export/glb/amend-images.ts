import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../../core/diagnostic.ts';
import type { FileSource } from '../../../core/files/file-source.ts';
import { basename } from '../../../core/files/paths.ts';
import { bytesOfDataUri, pathOfUri } from '../../../core/formats/embedded-image.ts';
import { blankImage } from '../../../core/formats/gltf/amend/flat-image.ts';
import type { Pruner } from '../../../core/formats/gltf/amend/prune.ts';
import type { Gltf } from '../../../core/formats/gltf/gltf.ts';
import { textureInfosOf } from '../../../core/formats/gltf/references.ts';
import { imageFormatOf } from '../../../core/images/formats.ts';
import { onInputError } from '../../../core/installation-error.ts';
import { LIMITS } from '../../../core/limits.ts';
import { getOrInsert, memoize } from '../../../core/memoize.ts';
import { unusableMap } from '../../../core/maps/unusable-map.ts';
import { decodeImage, isSurelyWhole } from '../../images/decode-image.ts';

const PLAIN = ['PNG', 'JPEG'];
/** The formats that an extension lets a texture have. */
export const OFFERS: Record<string, string | undefined> = {
  KHR_texture_basisu: 'KTX2',
  EXT_texture_webp: 'WebP',
  EXT_texture_avif: 'AVIF',
  MSFT_texture_dds: 'DDS',
};
/** Engines read these, so such an image gets its extension, and keeps its bytes. */
const MOVABLE = ['KTX2', 'WebP', 'AVIF'];
const MIME_TYPES: Record<string, string | undefined> = { DDS: 'image/vnd-ms.dds' };

const formatOf = (bytes: Uint8Array): string => imageFormatOf(bytes)?.name ?? '';

export interface Embedding {
  faults: Set<string>;
  warnings: Set<string>;
}

/** Puts the images into the GLB with the bytes that they have. A missing one is taken out of use, and so may a damaged one be. */
export async function embedImages(
  gltf: Gltf,
  pruner: Pruner,
  found: Map<string, string>,
  files: FileSource,
  refusesDamage: boolean,
): Promise<Embedding> {
  const { images = [], materials = [] } = gltf.json;
  const wanted = { images: pruner.wanted('images'), textures: pruner.wanted('textures') };
  const result: Embedding = { faults: new Set(), warnings: new Set() };
  const readFile = memoize((path: string) => files.read(path, LIMITS.binaryBytes));
  const views = new Map<Uint8Array, number>();
  const formats = new Map<GLTF.IImage, string>();
  const offered = new Set(
    wanted.textures.flatMap(({ extensions = {} }) =>
      Object.values(extensions).map((offer) => images[(offer as GLTF.ITexture).source ?? -1]),
    ),
  );
  const plain = new Set(wanted.textures.map(({ source = -1 }) => images[source]));

  async function embed(image: GLTF.IImage): Promise<void> {
    const { uri = '', bufferView } = image;
    const inside = bufferView === undefined ? bytesOfDataUri(uri) : gltf.bytesOf(bufferView);
    const path = inside ? '' : found.get(pathOfUri(uri));
    if (path === undefined) throw new InputError('it was not found');
    let bytes = inside ?? readFile(path);
    const format = formatOf(bytes);
    // A file that is only named must prove to be an image. What lay inside for an extension is that extension's affair.
    const isOffer =
      MOVABLE.includes(format) ||
      (!plain.has(image) && !PLAIN.includes(format) && (inside ? offered.has(image) : format === 'DDS'));
    const isUndeclared = format === 'WebP' && !gltf.json.extensionsUsed?.includes('EXT_texture_webp');
    if (isUndeclared) gltf.declare('EXT_texture_webp');
    if (isUndeclared || (plain.has(image) && MOVABLE.includes(format)))
      result.faults.add(`a ${format} image without its extension`);
    if (!isOffer && !(PLAIN.includes(format) && (await isSurelyWhole(bytes, path)))) {
      const pixels = await decodeImage(bytes, path);
      if (!PLAIN.includes(format)) {
        bytes = await (await import('../../images/encode-png.ts')).encodePng(pixels);
        result.faults.add(`a ${format} image where glTF allows none, which is now a PNG`);
      }
    }
    const stored = formatOf(bytes);
    formats.set(image, stored);
    const mimeType = stored ? (MIME_TYPES[stored] ?? `image/${stored.toLowerCase()}`) : image.mimeType;
    if (inside === bytes && (image.mimeType ?? mimeType) !== mimeType)
      result.faults.add('an image that was not of the type that it stated');
    const view =
      bufferView !== undefined && inside === bytes ? bufferView : getOrInsert(views, bytes, () => gltf.addView(bytes));
    Object.assign(image, { uri: undefined, mimeType, bufferView: view });
  }

  for (const image of wanted.images) {
    const { uri = '', name } = image;
    const isFile = uri !== '' && !/^data:/i.test(uri);
    const asked = isFile ? pathOfUri(uri) : (name ?? `image ${images.indexOf(image) + 1}`);
    const isMissing = isFile && !found.has(asked);
    // Messages about it come after it has lost its file.
    if (refusesDamage && isFile) image.name ??= basename(asked);
    await embed(image).catch(
      onInputError(({ message }) => {
        if (refusesDamage && !isMissing) throw unusableMap(asked, message);
        result.warnings.add(`the image "${asked}" is left out: ${message}`);
        blankImage(gltf, image);
      }),
    );
  }

  const emptied = new Set(
    wanted.textures.filter((texture) => keepFittingImages(gltf, texture, (source) => formats.get(images[source]))),
  );
  for (const { owner, key, info } of textureInfosOf(materials))
    if (emptied.has(gltf.json.textures?.[info.index] ?? {})) delete owner[key];
  return result;
}

/** Says whether the texture has lost every image that it had. */
function keepFittingImages(
  gltf: Gltf,
  texture: GLTF.ITexture,
  formatAt: (source: number) => string | undefined,
): boolean {
  const sourceOf = (name: string): number | undefined =>
    (texture.extensions?.[name] as GLTF.ITexture | undefined)?.source;
  const offersOf = (): string[] => Object.keys(texture.extensions ?? {}).filter((name) => sourceOf(name) !== undefined);
  if (texture.source === undefined && offersOf().length === 0) return false;
  const { source } = texture;
  if (source !== undefined && !PLAIN.includes(formatAt(source) ?? '')) {
    const name = Object.keys(OFFERS).find((each) => OFFERS[each] === formatAt(source));
    if (name) texture.extensions = { [name]: { source }, ...texture.extensions };
    if (name) gltf.declare(name);
    delete texture.source;
  }
  for (const name of offersOf()) {
    const format = formatAt(sourceOf(name) ?? -1);
    if (format !== undefined && format === (OFFERS[name] ?? format)) continue;
    if (PLAIN.includes(format ?? '')) texture.source ??= sourceOf(name);
    delete texture.extensions?.[name];
  }
  const [offer] = offersOf();
  if (texture.source === undefined && offer) gltf.declare(offer, { isRequired: true });
  return texture.source === undefined && !offer;
}
