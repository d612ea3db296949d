import type { FileSource } from '../../../core/files/file-source.ts';
import { stemOf } from '../../../core/files/paths.ts';
import { isGrey } from '../../../core/images/bump.ts';
import { hasAlpha, type Image } from '../../../core/images/image.ts';
import { withOpacity } from '../../../core/images/opacity.ts';
import { swizzled } from '../../../core/images/swizzle.ts';
import { LIMITS } from '../../../core/limits.ts';
import { getOrInsert, memoize } from '../../../core/memoize.ts';
import type { MapRef, Slot } from '../../../core/model/material.ts';
import { decodeImage, isSurelyOpaque, isSurelyWhole } from '../../images/decode-image.ts';
import { encodePng } from '../../images/encode-png.ts';
import { imageRequestFor, loadImage, type ImageRequest } from '../../images/load-image.ts';
import { append } from '../../../core/formats/gltf/write/buffer.ts';
import type { Output } from '../../../core/formats/gltf/write/output.ts';
import { onInputError } from '../../../core/installation-error.ts';

/** A PNG or a JPEG. No pixels are kept, since those of a large scene would not fit in memory. */
interface ImageFile {
  bytes: Uint8Array;
  type: string;
  /** Unknown until it is asked for, where that takes decoding. */
  hasAlpha?: boolean;
}

/** A map that could be read. Maps that read the same have the same file. */
export interface Picture {
  map: MapRef;
  file: ImageFile;
}

const FILE_TYPES: Record<string, string> = { '137,80,78': 'image/png', '255,216,255': 'image/jpeg' };

/** Reads a model's maps, and puts each image into the GLB once. */
export class Textures {
  /** By their source, and by how they were made from it. */
  private readonly madeFrom = memoize((_source: unknown) => new Map<unknown, Promise<ImageFile>>());
  private readonly added = new Map<ImageFile, number>();

  constructor(
    private readonly output: Output,
    private readonly files: FileSource,
  ) {}

  /** Undefined, with a warning, for a map that is missing or damaged. */
  async read(slot: Slot, map: MapRef | undefined): Promise<Picture | undefined> {
    if (!map) return undefined;
    const leaveOut = (reason: string): undefined =>
      void this.output.warnings.add(`the ${slot} map "${map.asked}" is left out: ${reason}`);
    const request = imageRequestFor(slot, map);
    if (!request) return leaveOut('it was not found');
    const made = this.madeFrom(map.embedded ?? request.path);
    return getOrInsert(made, `${map.swizzle} ${request.bumpScale}`, () => this.load(request, map.swizzle)).then(
      (file) => ({ map, file }),
      onInputError(({ message }) => leaveOut(message)),
    );
  }

  async hasAlpha({ file }: Picture): Promise<boolean> {
    return (file.hasAlpha ??= !(await isSurelyOpaque(file.bytes, '')) && hasAlpha(await decodeImage(file.bytes, '')));
  }

  async withOpacity(diffuse: Picture | undefined, opacity: Picture): Promise<Picture> {
    const decode = ({ file }: Picture): Promise<Image> => decodeImage(file.bytes, '');
    const merge = async (): Promise<ImageFile> =>
      asPng(withOpacity(diffuse && (await decode(diffuse)), await decode(opacity)));
    return {
      map: (diffuse ?? opacity).map,
      file: await getOrInsert(this.madeFrom(opacity.file), diffuse?.file, merge),
    };
  }

  /** Gives the index of its image. */
  add({ map, file }: Picture): number {
    const { output } = this;
    return getOrInsert(this.added, file, () =>
      append(output.lists.images, {
        name: stemOf(map.asked),
        mimeType: file.type,
        bufferView: output.addView(file.bytes),
      }),
    );
  }

  private async load(request: ImageRequest, swizzle: string): Promise<ImageFile> {
    const bytes = request.embedded?.bytes ?? this.files.read(request.path, LIMITS.binaryBytes);
    const type = FILE_TYPES[bytes.subarray(0, 3).join()];
    if (type && swizzle === 'rgba') {
      if (request.bumpScale === undefined && (await isSurelyWhole(bytes, ''))) return { bytes, type };
      const stored = await loadImage({ ...request, bumpScale: undefined }, this.files);
      if (request.bumpScale === undefined || !isGrey(stored)) return { bytes, type };
    }
    return asPng(swizzled(await loadImage(request, this.files), swizzle));
  }
}

async function asPng(image: Image): Promise<ImageFile> {
  return { bytes: await encodePng(image), type: 'image/png', hasAlpha: hasAlpha(image) };
}
