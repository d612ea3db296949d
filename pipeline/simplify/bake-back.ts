import { atRest } from '../../core/animation/pose-mesh.ts';
import { withoutLeftOut } from '../../core/bake/roles.ts';
import type { HighModel } from '../../core/bake/subject.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { stemOf } from '../../core/files/paths.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import { createMapRef, createMaterial, SLOTS, type Material } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { NO_FILE, type BakeKind } from '../../core/recipe/bake-settings.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import type { Simplified } from '../../core/simplify/simplify.ts';
import { bakeModel, type Bake, type BakeOptions } from '../bake/bake-model.ts';
import type { BakeControl } from '../bake/baker.ts';
import { encodeMaps } from '../bake/encode-maps.ts';
import type { SlotMaps } from '../bake/load-colours.ts';
import type { BakedImage } from '../export/export-request.ts';
import { flipGreen } from '../export/flip-green.ts';
import { MapImages } from '../export/map-images.ts';
import { carryAlpha, carrySlot, readSlot, type Projector } from './carry-maps.ts';

/** A simplified border seldom lies just on the source's, so a few texels find nothing, and take their neighbours' colour. */
const USUAL_MISSES = 0.02;

export interface BakeBack extends Pick<Simplified, 'kept' | 'uvSet' | 'groups'>, Pick<HighModel, 'isEachAlone'> {
  source: Model;
  /** With the source's materials. */
  low: Model;
  output: string;
  /** A glTF's primitives keep their vertex colours, with the alpha still on show. */
  keepsVertexColours: boolean;
}

export interface BakedBack {
  /** The materials of its model have the maps that were carried over, and not yet the baked ones. */
  bake: Bake;
  images: BakedImage[];
  /** The longest side of a map that went into the new ones. */
  largestSide: number;
}

/** Bakes what simplifying lost, and carries over the maps of the materials that do not keep their UVs. */
export async function bakeBack(
  { source, low, output, kept, uvSet, groups, isEachAlone, keepsVertexColours }: BakeBack,
  recipe: RecipeSettings,
  files: FileSource,
  options: BakeOptions & BakeControl,
): Promise<BakedBack> {
  const [images, warnings] = [new MapImages(files), new Set<string>()];
  const settings = { ...recipe, bakeMaterial: 'all' };
  const control = { ...options, coverages: [{ uvSet }] };
  const asked: BakeKind[] = settings.ao ? settings.kinds : ['ao'];
  const numbers = [...source.materials.keys()];
  const carried = source.materials.map((material, at) => (kept[at].uvs ? undefined : material));
  const hasColours = ({ maps, usesVertexColours }: Material): boolean =>
    Boolean(maps.diffuse && maps.diffuse.found !== null) || (usesVertexColours && source.mesh.colours !== undefined);
  const coloured = numbers.filter((at) => asked.includes('diffuse') || (carried[at] && hasColours(carried[at])));
  const bumped = numbers.filter((at) => !kept[at].normals);
  const only = (some: number[]): (Material | undefined)[] =>
    source.materials.map((material, at) => (some.includes(at) ? material : undefined));

  const model = withoutLeftOut(atRest(withoutCopies(source)), settings, options.raw);
  const original: HighModel = { model, groups: { low: groups, high: groups }, isEachAlone, usualMisses: USUAL_MISSES };
  const bare = { ...low, materials: low.materials.map((material) => ({ ...material, maps: {} })) };
  let largestSide = 0;
  const read: typeof readSlot = async (...what) => {
    const maps = await readSlot(...what);
    for (const map of maps) if (map) largestSide = Math.max(largestSide, map.width, map.height);
    return maps;
  };
  const bakeColours = async (high: HighModel, colours: SlotMaps): Promise<Uint8Array> => {
    const plain = { ...settings, kinds: ['diffuse' as const], high: NO_FILE, cage: NO_FILE, bits: 8 };
    const how = { ...control, onProgress: undefined, original: high, colours };
    const { maps } = await bakeModel(bare, plain, files, how);
    return maps[0].maps.diffuse as Uint8Array;
  };
  const white = source.materials.map(({ name }) => createMaterial(name, { diffuse: [1, 1, 1] }));
  const project: Projector = (maps) => bakeColours({ ...original, model: { ...model, materials: white } }, maps);

  const materials = source.materials.map((material) => ({ ...material, maps: { ...material.maps } }));
  for (const slot of SLOTS.filter((each) => each !== 'diffuse' && each !== 'normal')) {
    const maps = await read(carried, slot, images);
    if (!maps.some(Boolean)) continue;
    const embedded = await carrySlot(slot, maps, project);
    for (const { maps: own } of materials.filter((_, at) => maps[at])) {
      const { found, isCoverage } = own[slot] ?? {};
      const name = `${stemOf(output)}.${slot}.carried.png`;
      own[slot] = createMapRef(name, { found, isCoverage, uv: uvSet, embedded, isBaked: true });
    }
  }

  const upright: (Material | undefined)[] = [];
  for (const material of only(bumped))
    upright.push(material && (await flipGreen(material, settings.flipGreen, images, warnings)));
  const normals = await read(upright, 'normal', images);
  const colours = await read(only(coloured), 'diffuse', images);
  // A high model of the user's gives the shape. It gives the colour only if that was asked for.
  const isColourApart = settings.high !== NO_FILE && !asked.includes('diffuse') && coloured.length > 0;
  const needed: BakeKind[] = coloured.length > 0 && !isColourApart ? ['normal', 'diffuse'] : ['normal'];
  const bake = await bakeModel(
    { ...low, materials: materials.map(({ maps: { ao }, ...rest }) => ({ ...rest, maps: ao ? { ao } : {} })) },
    { ...settings, kinds: [...new Set([...asked, ...needed])] },
    files,
    settings.high === NO_FILE ? { ...control, original: { ...original, normals }, colours } : control,
  );
  const [map] = bake.maps;
  if (isColourApart) {
    map.maps = { ...map.maps, diffuse: await bakeColours(original, colours) };
    bake.slotted.push('diffuse');
  }
  const seeThrough = colours.map((each, at) => (source.materials[at].alphaMode === 'opaque' ? undefined : each));
  const fading = keepsVertexColours ? undefined : withAlphaAsColour(model, only(coloured));
  map.alphas = await carryAlpha(
    seeThrough,
    fading ? (maps) => bakeColours({ ...original, model: fading }, maps) : project,
    fading !== undefined,
  );

  const users: Partial<Record<BakeKind, number[]>> = { normal: bumped, diffuse: coloured };
  const encoded = await encodeMaps(bake, settings.strength);
  // AO that went into the vertices has switched their colours on.
  const shaded = materials.map((each, at) => ({
    ...each,
    usesVertexColours: bake.model.materials[at].usesVertexColours,
  }));
  const showing = numbers.filter((at) => shaded[at].usesVertexColours);
  const areColoursBaked = !keepsVertexColours && showing.length > 0 && showing.every((at) => coloured.includes(at));
  const mesh = { ...bake.model.mesh, ...(areColoursBaked && { colours: undefined, alphas: undefined }) };
  return {
    bake: { ...bake, model: { ...bake.model, mesh, materials: shaded }, warnings: [...warnings, ...bake.warnings] },
    images: encoded.map((image) => ({ ...image, materials: users[image.kind] })),
    largestSide,
  };
}

/** The model in white, with the alpha of its vertices as their grey. Undefined if none of `materials` shows that. */
function withAlphaAsColour(model: Model, materials: (Material | undefined)[]): Model | undefined {
  const { alphas } = model.mesh;
  const fades = materials.map((material) => material?.usesVertexColours === true && material.alphaMode !== 'opaque');
  if (!alphas || !fades.includes(true)) return undefined;
  return {
    ...model,
    mesh: { ...model.mesh, colours: new Float32Array(3 * alphas.length).map((_, at) => alphas[Math.floor(at / 3)]) },
    materials: fades.map((usesVertexColours) => createMaterial('', { diffuse: [1, 1, 1], usesVertexColours })),
  };
}
