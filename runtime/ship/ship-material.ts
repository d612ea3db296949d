import { DoubleSide, FrontSide, ShaderMaterial, type IUniform, type Texture, type WebGLRenderer } from 'three';
import { mapValues } from '../../core/map-values.ts';
import { baseMapsOf, BASE_SLOTS, roughnessOf, type Rgb, type Slot } from '../../core/model/material.ts';
import type { LoadedMaterial } from '../../core/protocol.ts';
import { srgbToLinear } from '../../core/model/colour.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import type { Look } from './look.ts';
import display from './shaders/display.glsl?raw';
import fileLights from './shaders/file-lights.glsl?raw';
import livery from '../../core/paint/output/livery.glsl?raw';
import shipLight from './shaders/ship-light.glsl?raw';
import main from './shaders/ship.frag.glsl?raw';
import place from './shaders/place.glsl?raw';
import vertex from './shaders/ship.vert.glsl?raw';
import surface from './shaders/surface.glsl?raw';
import sunlight from '../shadows/shaders/sunlight.glsl?raw';
import type { Drawing } from '../batches/batch.ts';
import type { TextureSources } from '../effects/effect-textures.ts';
import type { KeptPrograms } from '../materials/kept-programs.ts';
import { checksOf } from '../patterns.ts';
import { isSrgb, transformOf } from '../textures.ts';

const PLACEHOLDER = checksOf([205, 200, 208], [182, 140, 188]);
/** The side of a check in the checker view, in texels of the diffuse map, or of one this large where there is none. */
const CHECK_TEXELS = 32;
const USUAL_MAP_SIDE = 1024;

/** The attribute for the set of the texcoords and checker views. */
export const SHOWN_UV = 'uv_shown';

/** By each UV set that a material's maps read: the attribute in which its shader wants it. A GPU has only 16. */
export function uvAttributesOf(material: Pick<LoadedMaterial, 'maps'>): Map<number, string> {
  const sets = new Set(baseMapsOf(material).map(([, { uv }]) => uv));
  return new Map([...sets].map((set, at) => [set, `uv_${at}`]));
}

export interface MaterialSources extends TextureSources {
  renderer: WebGLRenderer;
  look: Look;
  programs: KeptPrograms;
  settings: Settings;
}

/**
 * The ship shader, which also draws points, lines, the channel views and the probe's answers for PBR materials.
 * Materials share a few programs, so that few saves wait for a compiler. They differ only in what is costly:
 * reading maps, and discarding, which stops a GPU from skipping hidden pixels.
 */
export function createShipMaterial(
  source: LoadedMaterial,
  number: number,
  sources: MaterialSources,
  { primitive, isInstanced, hasAlphas }: Drawing,
): ShaderMaterial {
  const { look, programs, settings } = sources;
  const isLoose = primitive !== 'triangles';
  // Points and lines have no UVs.
  const material = isLoose ? { ...source, maps: {}, usesVertexColours: true } : source;
  const { diffuse } = material.maps;
  const isSwizzled = baseMapsOf(material).some(([, { swizzle, isInverted }]) => swizzle !== 'rgba' || isInverted);
  const maps = BASE_SLOTS.map((slot) => textureOf(material, slot, sources));
  const values = {
    ...factorsOf(material, maps),
    ...(isSwizzled && swizzlesOf(material)),
    maps,
    hasMap: maps.map(Boolean).map(Number),
    uvTransforms: BASE_SLOTS.map((slot) => transformOf(material.maps[slot])),
    checkerTransform: transformOf(diffuse?.uv === settings.uvSet ? diffuse : undefined),
    ...(material.maps.normal?.isGreenDown && { greenSign: -1 }),
    ...(material.maps.normal?.isBaked && { greenSign: 1 }),
    isBlended: material.alphaMode === 'blend',
    materialNumber: number,
  };
  const { uniforms } = look;
  const shader = new ShaderMaterial({
    name: 'ship',
    vertexShader: [place, vertex].join('\n'),
    fragmentShader: [display, livery, surface, sunlight, fileLights, shipLight, main].join('\n'),
    defines: {
      VERTEX_COLOURS: material.usesVertexColours,
      SWIZZLED: isSwizzled,
      ...(maps.some(Boolean) && mapDefinesOf(material)),
      INSTANCED: isInstanced,
      LOOSE: isLoose,
      POINTS: primitive === 'points',
      CUTS_HOLES: mayCutHoles(material, hasAlphas),
    },
    side: material.twoSided || settings.view === 'backfaces' ? DoubleSide : FrontSide,
    transparent: material.alphaMode === 'blend',
    forceSinglePass: false,
    uniforms: {
      ...uniforms,
      ...mapValues<unknown, IUniform>(values, (value) => ({ value })),
      ...(material.maps.ao?.awaitsStrength && { occlusionStrength: uniforms.bakedStrength }),
    },
  });
  programs.watch(shader);
  return look.attach(shader);
}

function mapDefinesOf(material: LoadedMaterial): object {
  const { maps } = material;
  const attributes = uvAttributesOf(material);
  const names = [...attributes.values()];
  return {
    MAPPED: true,
    UV_ATTRIBUTES: names.join(),
    UV_OF_SLOTS: BASE_SLOTS.map((slot) => attributes.get(maps[slot]?.uv ?? -1) ?? names[0]).join(),
    SEPARATE_METALROUGH: (maps.roughness ?? maps.metalness) !== undefined,
  };
}

export function mayCutHoles(material: LoadedMaterial, hasAlphas: boolean): boolean {
  const { alphaMode, alphaCutoff, opacity, maps, pbr, usesVertexColours } = material;
  const hasAlphaMap = maps.opacity !== undefined || maps.diffuse?.image?.hasAlpha === true;
  const hasOwnAlpha = (pbr !== undefined && opacity < alphaCutoff) || (usesVertexColours && hasAlphas);
  return alphaMode === 'blend' || (alphaMode === 'mask' && (hasAlphaMap || hasOwnAlpha));
}

export function textureOf({ maps }: LoadedMaterial, slot: Slot, { textures, blobs }: MaterialSources): Texture | null {
  const map = maps[slot];
  if (!map?.image) return map && slot === 'diffuse' ? textures.pattern(PLACEHOLDER, true) : null;
  const isColour = isSrgb(slot, map, (other) => maps[other]?.image?.key === map.image?.key);
  return textures.image(map.image, { ...map, isColour }, blobs);
}

function factorsOf(material: LoadedMaterial, textures: (Texture | null)[]): object {
  const { pbr, alphaMode, maps } = material;
  const factorOf = (slot: 'diffuse' | 'emissive', colour: Rgb): number[] =>
    !pbr && textures[BASE_SLOTS.indexOf(slot)] ? [1, 1, 1] : colour.map(srgbToLinear);
  const { width = USUAL_MAP_SIDE, height = USUAL_MAP_SIDE } = maps.diffuse?.image ?? {};
  return {
    normalScale: 1,
    occlusionStrength: 1,
    // For the channel views of a ship material: what its GLB would have.
    metalness: (maps.metalness ?? maps.metalrough) ? 1 : 0,
    roughness: (maps.roughness ?? maps.metalrough) ? 1 : roughnessOf(material.shine),
    ...pbr,
    diffuseFactor: [...factorOf('diffuse', material.diffuse), pbr || alphaMode === 'blend' ? material.opacity : 1],
    emissiveFactor: factorOf('emissive', material.emissive),
    selfIllumination: material.selfIllumination,
    alphaCutoff: { mask: material.alphaCutoff, opaque: -1, blend: 1 / 255 }[alphaMode],
    // A swizzle has already put a packed map's value in red.
    opacityIsAlpha: maps.opacity?.swizzle === 'rgba' && maps.opacity.image?.hasAlpha === true,
    miscIsCoverage: maps.misc?.isCoverage === true,
    checksAcross: [width / CHECK_TEXELS, height / CHECK_TEXELS],
  };
}

/** Each map's swizzle and inversion, as a matrix that picks channels and a vector to add. */
function swizzlesOf({ maps }: LoadedMaterial): object {
  const picks = (slot: Slot, source: string): number[] =>
    Array.from(maps[slot]?.swizzle ?? 'rgba', (letter) => (letter !== source ? 0 : maps[slot]?.isInverted ? -1 : 1));
  return {
    swizzles: BASE_SLOTS.flatMap((slot) => ['r', 'g', 'b', 'a'].flatMap((source) => picks(slot, source))),
    constantChannels: BASE_SLOTS.flatMap((slot) =>
      picks(slot, '1').map((one) => (maps[slot]?.isInverted ? 1 : 0) + one),
    ),
  };
}
