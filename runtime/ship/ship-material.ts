import { DoubleSide, FrontSide, Matrix3, ShaderMaterial, type IUniform, type Material, type Texture } from 'three';
import { SLOTS, type Rgb, type Slot } from '../../core/model/material.ts';
import type { LoadedMap, LoadedMaterial } from '../../core/protocol.ts';
import { srgbToLinear } from '../../core/model/colour.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import type { Look } from './look.ts';
import display from './shaders/display.glsl?raw';
import pbrLight from './shaders/pbr-light.glsl?raw';
import shipLight from './shaders/ship-light.glsl?raw';
import main from './shaders/ship.frag.glsl?raw';
import vertexShader from './shaders/ship.vert.glsl?raw';
import surface from './shaders/surface.glsl?raw';
import { checksOf } from '../patterns.ts';
import type { Blobs, Textures } from '../textures.ts';

const COLOUR_SLOTS: Slot[] = ['diffuse', 'emissive'];
const PLACEHOLDER = checksOf([205, 200, 208], [182, 140, 188]);
/** The side of a check in the checker view, in texels of the diffuse map, or of one this large where there is none. */
const CHECK_TEXELS = 32;
const USUAL_MAP_SIDE = 1024;

/** `shown` is the set of the texcoords and checker views. */
export const uvAttributeOf = (slot: Slot | 'shown'): string => `uv_${slot}`;

export interface MaterialSources {
  look: Look;
  textures: Textures;
  programs: ShipPrograms;
  blobs: Blobs;
  settings: Pick<Settings, 'view' | 'uvSet'>;
}

/**
 * Materials share a few programs, so that few saves wait for a compiler. They differ only in what is costly:
 * reading maps, and discarding, which stops a GPU from skipping hidden pixels.
 */
export function createShipMaterial(material: LoadedMaterial, number: number, sources: MaterialSources): ShaderMaterial {
  const { look, programs, settings } = sources;
  const { diffuse } = material.maps;
  const isSwizzled = SLOTS.some((slot) => (material.maps[slot]?.swizzle ?? 'rgba') !== 'rgba');
  const isBlended = material.alphaMode === 'blend';
  const maps = SLOTS.map((slot) => textureOf(material, slot, sources));
  const values = {
    ...factorsOf(material, maps),
    ...(isSwizzled && swizzlesOf(material)),
    maps,
    hasMap: maps.map(Boolean).map(Number),
    uvTransforms: SLOTS.map((slot) => transformOf(material.maps[slot])),
    checkerTransform: transformOf(diffuse?.uv === settings.uvSet ? diffuse : undefined),
    isBlended,
    materialNumber: number,
  };
  const { uniforms } = look;
  const shader = new ShaderMaterial({
    name: material.pbr ? 'pbr' : 'ship',
    vertexShader,
    fragmentShader: [display, surface, material.pbr ? pbrLight : shipLight, main].join('\n'),
    defines: {
      VERTEX_COLOURS: material.usesVertexColours,
      SWIZZLED: isSwizzled,
      MAPPED: maps.some(Boolean),
      CUTS_HOLES: mayCutHoles(material),
    },
    side: material.twoSided || settings.view === 'backfaces' ? DoubleSide : FrontSide,
    transparent: isBlended,
    depthWrite: !isBlended || material.opacity === 1,
    forceSinglePass: false,
    uniforms: {
      ...uniforms,
      ...Object.fromEntries(Object.entries(values).map(([name, value]): [string, IUniform] => [name, { value }])),
      ...(material.maps.ao?.isBaked && { occlusionStrength: uniforms.bakedStrength }),
    },
  });
  programs.watch(shader);
  return look.attach(shader);
}

/**
 * three.js frees a program with its last material. These are few, and the next model will want them again, so the first
 * material to use each is never disposed.
 */
export class ShipPrograms {
  private readonly holders = new Map<string, Material>();

  watch(material: ShaderMaterial): void {
    material.onBeforeCompile = ({ defines, doubleSided, flipSided, opaque }) => {
      const variant = JSON.stringify([material.name, defines, doubleSided, flipSided, opaque]);
      if (!this.holders.has(variant)) this.holders.set(variant, material);
    };
  }

  /** Takes materials of any kind that are no longer drawn. */
  release(materials: Material[]): void {
    const held = new Set(this.holders.values());
    for (const material of materials) {
      if (held.has(material) && material instanceof ShaderMaterial) material.uniforms.maps.value = [];
      else material.dispose();
    }
  }

  /** For when the context was lost, and the programs with it. */
  forget(): void {
    this.holders.clear();
  }
}

const transformOf = (map: LoadedMap | undefined): Matrix3 =>
  new Matrix3(...(map?.transform ?? [1, 0, 0, 0, 1, 0]), 0, 0, 1);

function mayCutHoles({ alphaMode, alphaCutoff, opacity, maps }: LoadedMaterial): boolean {
  const hasAlphaMap = maps.opacity !== undefined || maps.diffuse?.image?.hasAlpha === true;
  return alphaMode === 'blend' || (alphaMode === 'mask' && (hasAlphaMap || opacity < alphaCutoff));
}

function textureOf({ maps }: LoadedMaterial, slot: Slot, { textures, blobs }: MaterialSources): Texture | null {
  const map = maps[slot];
  if (!map?.image) return map && slot === 'diffuse' ? textures.pattern(PLACEHOLDER, true) : null;
  // Alpha is never sRGB, so a map packed there shares the texture of the colours beside it.
  const ridesWithColour =
    !/[rgb]/.test(map.swizzle) && COLOUR_SLOTS.some((other) => maps[other]?.image?.key === map.image?.key);
  return textures.image(map.image, { ...map, isColour: COLOUR_SLOTS.includes(slot) || ridesWithColour }, blobs);
}

function factorsOf(material: LoadedMaterial, textures: (Texture | null)[]): object {
  const { pbr, alphaMode, maps } = material;
  const factorOf = (slot: Slot, colour: Rgb): number[] =>
    !pbr && textures[SLOTS.indexOf(slot)] ? [1, 1, 1] : colour.map(srgbToLinear);
  const { width = USUAL_MAP_SIDE, height = USUAL_MAP_SIDE } = maps.diffuse?.image ?? {};
  return {
    normalScale: 1,
    occlusionStrength: 1,
    ...pbr,
    diffuseFactor: [...factorOf('diffuse', material.diffuse), pbr || alphaMode === 'blend' ? material.opacity : 1],
    emissiveFactor: factorOf('emissive', material.emissive),
    selfIllumination: material.selfIllumination,
    alphaCutoff: { mask: material.alphaCutoff, opaque: -1, blend: 1 / 255 }[alphaMode],
    // A swizzle has already put a packed map's value in red.
    opacityIsAlpha: maps.opacity?.swizzle === 'rgba' && maps.opacity.image?.hasAlpha === true,
    checksAcross: [width / CHECK_TEXELS, height / CHECK_TEXELS],
  };
}

/** A swizzle as a matrix that picks channels, and a vector of those that are 1. */
function swizzlesOf({ maps }: LoadedMaterial): object {
  const letters = SLOTS.map((slot) => (maps[slot]?.swizzle ?? 'rgba').split(''));
  const picks = (swizzle: string[], source: string): number[] => swizzle.map((letter) => Number(letter === source));
  return {
    swizzles: letters.flatMap((swizzle) => ['r', 'g', 'b', 'a'].flatMap((source) => picks(swizzle, source))),
    constantChannels: letters.flatMap((swizzle) => picks(swizzle, '1')),
  };
}
