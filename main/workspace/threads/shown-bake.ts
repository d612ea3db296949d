import { BAKE_KINDS, type Texels } from '../../../core/bake/kinds.ts';
import { shrink } from '../../../core/images/shrink.ts';
import { mapValues } from '../../../core/map-values.ts';
import type { Model } from '../../../core/model/model.ts';
import type { Baked, BakedSheet } from '../../../core/protocol.ts';
import type { BakeKind } from '../../../core/recipe/bake-settings.ts';
import type { Bake, BakedMap } from '../../../pipeline/bake/bake-model.ts';
import { geometryOf, type Geometry } from '../../../pipeline/open/geometry.ts';
import { ensureTangents } from '../../../pipeline/open/open-model.ts';
import type { LoadedImage } from './shown-image.ts';

const THUMBNAIL_SIDE = 96;

interface Sheet extends Omit<BakedSheet, 'images' | 'thumbnails' | 'missed'> {
  images: Partial<Record<BakeKind, LoadedImage>>;
  thumbnails: Partial<Record<BakeKind, LoadedImage>>;
  missed?: LoadedImage;
}

/** A bake with its bytes, as the page will draw it. */
export type ShownBake = Omit<Baked, 'sheets'> & { sheets: Sheet[] } & Partial<Geometry>;

/** For the drafts and the result of one bake. `given` is what was made of the model `asRead` for baking. */
export function showerOf(asRead: Model, given: Model, needsTangents: boolean): (bake: Bake) => Promise<ShownBake> {
  let last: { mesh: Model['mesh']; geometry: Geometry } | undefined;
  async function geometryFor({ model, maps }: Bake): Promise<Geometry> {
    if (last?.mesh === model.mesh) return last.geometry;
    // Tangents that were made for the artist's normal maps are not enough for an effect.
    const keepsTangents = asRead.mesh.tangents !== undefined || maps.some((map) => map.maps.normal);
    const bare = keepsTangents ? model : { ...model, mesh: { ...model.mesh, tangents: undefined } };
    last = {
      mesh: model.mesh,
      geometry: geometryOf(needsTangents ? await ensureTangents({ model: bare }, true) : model),
    };
    return last.geometry;
  }
  return async (bake) => {
    const { model, maps, slotted } = bake;
    const isReshaped = model.mesh !== given.mesh || !model.copies !== !asRead.copies;
    const reaches = maps.flatMap(({ reach }) => reach ?? []);
    const missed = maps.reduce((sum, { missedShare = 0 }) => sum + missedShare, 0);
    return {
      sheets: maps.map(sheetOf),
      slotted,
      ...(reaches.length > 0 && { reach: Math.max(...reaches), missedShare: missed / maps.length }),
      ...(isReshaped && (await geometryFor(bake))),
      ...(bake.isInVertices && { coloured: model.materials.flatMap((each, at) => (each.usesVertexColours ? at : [])) }),
    };
  };
}

function sheetOf({ maps, alphas, missed, uvSet, tile, material, hasAuthored }: BakedMap): Sheet {
  const images = mapValues(maps, (texels, kind) => imageOf(texels, BAKE_KINDS[kind as BakeKind].channels));
  if (alphas && maps.diffuse) {
    for (let at = 0; at < alphas.length; at++) images.diffuse.bytes[4 * at + 3] = alphas[at];
    images.diffuse.hasAlpha = true;
  }
  return {
    images,
    thumbnails: mapValues(images, thumbnailOf),
    missed: missed && imageOf(missed, 1, 255),
    uvSet,
    tile,
    material,
    hasAuthored,
  };
}

function thumbnailOf(image: LoadedImage): LoadedImage {
  const { pixels, width, height } = shrink(image.bytes, image, Math.ceil(image.width / THUMBNAIL_SIDE));
  return { ...image, width, height, bytes: pixels.slice() };
}

function imageOf(texels: Texels, channels: number, scale = texels instanceof Uint16Array ? 1 / 257 : 1): LoadedImage {
  const [isGrey, size] = [channels === 1, Math.sqrt(texels.length / channels)];
  const bytes = new Uint8ClampedArray(size * size * (isGrey ? 1 : 4)).fill(255);
  for (let from = 0, to = 0; from < texels.length; to++) if (isGrey || (to & 3) < 3) bytes[to] = texels[from++] * scale;
  return { width: size, height: size, channels: isGrey ? 1 : 4, hasAlpha: false, bytes: new Uint8Array(bytes.buffer) };
}
