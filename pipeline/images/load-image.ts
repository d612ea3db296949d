import { InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { holdsNoFloats } from '../../core/images/formats.ts';
import { toImage } from '../../core/images/half.ts';
import type { OpacityReading } from '../../core/images/half-tones.ts';
import type { Texture } from '../../core/images/image.ts';
import { asNormals, type Normals } from '../../core/images/normals.ts';
import { LIMITS } from '../../core/limits.ts';
import { bumpScaleOf, isColourSlot, type MapRef, type Slot } from '../../core/model/material.ts';
import { hasIntactMark } from '../files/marks.ts';
import { decodeTexture, isSurelyWhole } from './decode-image.ts';
import { onInputError } from '../../core/installation-error.ts';

export interface ImageRequest {
  /** For an embedded image, the `.bin` that holds it. */
  path: string;
  embedded?: { name: string; bytes: Uint8Array };
  /** Set for a normal slot, where a grey image is a height map. */
  bumpScale?: number;
  /** Floats are not to take the sRGB curve. */
  isData?: boolean;
  /** All the faces of a cube or slices of a volume are wanted, one below the other. */
  isLayered?: boolean;
  /** Set where its pixels decide whether a material blends. */
  opacity?: OpacityReading;
  /** Only its red is read, so the window may hold a grey image in one channel. */
  readsRed?: boolean;
}

export interface MapImage extends Normals {
  layers?: number;
  /** Known of a normal map that Drydock baked. */
  isGreenUp?: boolean;
}

export function imageRequestFor(slot: Slot, map: MapRef): ImageRequest | undefined {
  const { asked, found, embedded } = map;
  if (found === null) return undefined;
  return {
    path: found,
    embedded: embedded && { name: asked, bytes: embedded },
    bumpScale: bumpScaleOf(slot, map),
    // Where it makes no difference, all slots ask alike, and so share one image.
    isData: !isColourSlot(slot) && !holdsNoFloats(extensionOf(embedded ? asked : found)),
    ...(map.mayBlend && { opacity: { slot, swizzle: map.swizzle } }),
    ...((slot === 'roughness' || slot === 'metalness') && map.swizzle === 'rgba' && { readsRed: true }),
  };
}

export async function loadTexture(request: ImageRequest, files: FileSource): Promise<Texture> {
  return decode(bytesOf(request, files), request);
}

export function bytesOf({ path, embedded }: ImageRequest, files: FileSource): Uint8Array {
  return embedded?.bytes ?? files.read(path, LIMITS.binaryBytes);
}

function decode(bytes: Uint8Array, { path, embedded }: ImageRequest): Promise<Texture> {
  return decodeTexture(bytes, embedded?.name ?? path).catch(
    onInputError((cause) => {
      const message = `${embedded ? `its map "${embedded.name}": ` : ''}${cause.message}`;
      throw Object.assign(new InputError(message, { file: path }), { cause });
    }),
  );
}

/** The file as it is stored. A model may put only a real image into an output, not any file that it names. */
export async function readImageFile(request: ImageRequest, files: FileSource): Promise<Uint8Array> {
  const bytes = bytesOf(request, files);
  if (!(await isSurelyWhole(bytes, request.path))) await decode(bytes, request);
  return bytes;
}

export async function loadImage(
  request: ImageRequest,
  files: FileSource,
  bytes = bytesOf(request, files),
): Promise<MapImage> {
  const texture = await decode(bytes, request);
  const { faces, slices = faces } = texture;
  if (request.isLayered) {
    const [{ width, height }, layers] = [slices[0], slices.length];
    return {
      width,
      height: layers * height,
      layers,
      pixels: Buffer.concat(slices.map((each) => toImage(each).pixels)),
    };
  }
  if (request.bumpScale === undefined) return toImage(faces[0], request.isData ? 'data' : 'colour');
  return { ...(await asNormals(texture, request.bumpScale)), ...(hasIntactMark(bytes, 'bake') && { isGreenUp: true }) };
}
