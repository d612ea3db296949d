import type { Layout } from '../images/align.ts';
import type { Image } from '../images/image.ts';
import { createMapRef, type MapRef, type Material } from '../model/material.ts';
import type { Model } from '../model/model.ts';

/** What is made for one material. Materials that come out alike share their images. */
export interface Coat {
  /** Where both images lie. They have one size. */
  layout: Layout;
  /** The misc map. */
  mask: Image;
  /**
   * The base colour, neutral under the regions, with the material's colour multiplied in and the diffuse map's alpha.
   * Absent where the material's own stays as it is.
   */
  base?: Image;
  /** See `MapRef.isCoverage`. */
  isCoverage: boolean;
}

export interface Painting {
  /**
   * It keeps the given model's `mesh` and `parts` unless it had to change them. A material is split where regions share
   * its texels, and its copies are listed after all of the model's own. The maps of the coats are not in its materials.
   */
  model: Model;
  /** For each material, the number of the given one that it is, or was split from. */
  sources: number[];
  /**
   * For each triangle, the number that it had. Absent where none has moved. A copy that is painted unlike its original
   * has been given triangles, and those have the numbers of the original's.
   */
  triangleSources?: Uint32Array;
  /** By material. Absent for one that stays as it is. */
  coats: (Coat | undefined)[];
  /** The numbers of the regions that match nothing. Each has a warning. */
  unmatched: number[];
  warnings: string[];
}

/**
 * Puts a coat's maps into a material, if it has one. `fileOf` gives what each needs beside its layout: its name, and its
 * bytes or its handle. The base takes the place of the diffuse map only if the coat has one.
 */
export function withCoat<Owner extends Omit<Material, 'maps'> & { maps: { diffuse?: MapRef; misc?: MapRef } }, Pixels>(
  material: Owner,
  coat: (Omit<Coat, 'mask' | 'base'> & { mask: Pixels; base?: Pixels }) | null | undefined,
  fileOf: (image: Pixels) => Partial<Owner['maps']['misc']>,
): Owner {
  if (!coat) return material;
  const { layout, isCoverage, mask, base } = coat;
  const misc = { ...createMapRef('', layout), ...(isCoverage && { isCoverage }), ...fileOf(mask) };
  if (!base) return { ...material, maps: { ...material.maps, misc } };
  const diffuse = { ...createMapRef('', layout), mayBlend: material.maps.diffuse?.mayBlend, ...fileOf(base) };
  return { ...material, diffuse: [1, 1, 1], maps: { ...material.maps, misc, diffuse } };
}
