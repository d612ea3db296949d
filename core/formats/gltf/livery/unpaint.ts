import type { GLTF } from '@gltf-transform/core';
import CRC32 from 'crc-32';
import * as z from 'zod/mini';
import { InputError } from '../../../diagnostic.ts';
import { onInputError } from '../../../installation-error.ts';
import { LIMITS } from '../../../limits.ts';
import { memoize } from '../../../memoize.ts';
import { pathOfUri } from '../../embedded-image.ts';
import type { ReadContext } from '../../reader.ts';
import { Pruner } from '../amend/prune.ts';
import { entryOf } from '../check-gltf.ts';
import type { Gltf } from '../gltf.ts';
import { LIVERY, liveryOf } from '../livery-extension.ts';
import { textureInfosOf } from '../references.ts';
import { imageIn, sourceOf } from '../textures.ts';
import { variantsOf } from '../variants.ts';
import { liveryChecksumOf } from './checksum.ts';
import { removeLiveryVariants } from './livery-variants.ts';
import { PROPERTIES, takeOffPaint, type Property } from './plain-values.ts';

const numbers = (length: number): z.ZodMiniType => z.array(z.number()).check(z.length(length));
const placing = z.partial(z.object({ offset: numbers(2), scale: numbers(2), rotation: z.number(), texCoord: z.int() }));
const texture = z.object({
  index: z.int(),
  texCoord: z.optional(z.int()),
  extensions: z.optional(z.object({ KHR_texture_transform: z.optional(placing) })),
});
function kindOf(property: Property): z.ZodMiniType {
  if (property.endsWith('Texture')) return texture;
  if (property === 'baseColorFactor' || property === 'diffuseFactor') return numbers(4);
  return property === 'emissiveFactor' ? numbers(3) : z.number();
}

const MATERIAL_LIVERY = z.object({
  maskTexture: texture,
  coverage: z.optional(z.boolean()),
  selfIllumination: z.optional(z.number().check(z.gte(0), z.lt(1))),
  checksum: z.optional(z.int()),
  plain: z.optional(z.object(Object.fromEntries(PROPERTIES.map((name) => [name, z.nullish(kindOf(name))])))),
});

/**
 * Takes a painted glTF back to its plain colours and its masks, without the images and variants of the paint. If the
 * extension no longer describes the file, it is the extension that goes.
 */
export function unpaint(gltf: Gltf, context: ReadContext): void {
  if (context.keepsPaint) return dropLivery(gltf);
  const { json } = gltf;
  const checksumOfImage = memoize((image: number) => CRC32.buf(bytesOfImage(gltf, image, context)));
  try {
    for (const [index, material] of (json.materials ?? []).entries()) check(json, material, index, checksumOfImage);
  } catch (error) {
    return onInputError(({ message }) => {
      context.warn(`it opens as any viewer shows it, without the mask and the plain colours in ${LIVERY}: ${message}`);
      dropLivery(gltf);
    })(error);
  }
  const pruner = new Pruner(gltf);
  removeLiveryVariants(gltf);
  json.materials?.forEach(takeOffPaint);
  pruner.pruneOwn('textures', 'images', 'samplers', 'bufferViews');
}

export function dropLivery(gltf: Gltf): void {
  const { json } = gltf;
  for (const owner of [json, ...(json.materials ?? []), ...variantsOf(json)]) {
    if (!owner.extensions || !(LIVERY in owner.extensions)) continue;
    delete owner.extensions[LIVERY];
    if (Object.keys(owner.extensions).length === 0) delete owner.extensions;
  }
  gltf.undeclare(LIVERY);
}

function check(
  json: GLTF.IGLTF,
  material: GLTF.IMaterial,
  index: number,
  checksumOfImage: (image: number) => number,
): void {
  const livery = liveryOf(material);
  if (livery === undefined) return;
  const issue = MATERIAL_LIVERY.safeParse(livery).error?.issues[0];
  if (issue) {
    const path = z.core.toDotPath(['materials', index, 'extensions', LIVERY, ...issue.path]);
    throw new InputError(`${path} is not valid`);
  }
  for (const { info } of textureInfosOf(livery)) entryOf(json.images, sourceOf(json, info) ?? -1, 'image');
  if (livery.checksum !== undefined && livery.checksum !== liveryChecksumOf(json, material, checksumOfImage))
    throw new InputError(`another program has changed the material "${material.name ?? index}" or its images`);
}

function bytesOfImage(gltf: Gltf, index: number, { readCompanion }: ReadContext): Uint8Array {
  const { uri, bytes } = imageIn(gltf, index);
  if (bytes) return bytes;
  const file = readCompanion(pathOfUri(uri), [pathOfUri(uri)], LIMITS.binaryBytes);
  if ('missing' in file) throw new InputError(`the image ${file.missing}`);
  return file.bytes;
}
