import {
  CustomBlending,
  DoubleSide,
  MaxEquation,
  ShaderMaterial,
  type IUniform,
  type Matrix3,
  type Texture,
} from 'three';
import type { Slot } from '../../core/model/material.ts';
import type { LoadedMaterial } from '../../core/protocol.ts';
import type { Drawing } from '../batches/batch.ts';
import place from '../ship/shaders/place.glsl?raw';
import { mayCutHoles, textureOf, type MaterialSources } from '../ship/ship-material.ts';
import { transformOf } from '../textures.ts';
import fragmentShader from './shaders/caster.frag.glsl?raw';
import vertex from './shaders/caster.vert.glsl?raw';

/** One number from a map, and the name by which the shader knows it. */
interface Reading {
  name: (typeof READINGS)[number];
  texture: Texture;
  uv: number;
  transform: Matrix3;
  channels: number[];
  constant: number;
}

/** All that a material's shadow depends on. Most have no `holes`, and cast alike. */
export interface CasterLook {
  isInstanced: boolean;
  holes?: {
    hasAlphas: boolean;
    readings: Reading[];
    factors: { opacity: number; alphaCutoff: number; isBlended: boolean; transmission: number; metalness: number };
  };
}

/** What all casters read: see caster.frag.glsl. Whoever draws them sets it first. */
export interface CasterPass {
  floorHeight: IUniform<number>;
  sceneHeight: IUniform<number>;
  leastOpacity: IUniform<number>;
  isOverhead: IUniform<boolean>;
  bandHeights: IUniform<number[]>;
}

const READINGS = ['DIFFUSE_ALPHA', 'OPACITY_VALUE', 'TRANSMISSION_VALUE', 'METALNESS_VALUE'] as const;

export function casterLookOf(
  material: LoadedMaterial,
  { isInstanced, hasAlphas }: Drawing,
  sources: MaterialSources,
): CasterLook {
  const { maps, pbr, alphaMode, extensions } = material;
  const glass: { transmissionFactor?: number } | undefined = extensions?.KHR_materials_transmission;
  const transmission = pbr ? Math.min(glass?.transmissionFactor ?? 0, 1) : 0;
  const isCut = sources.settings.alphaMask && mayCutHoles(material, hasAlphas);
  if (!isCut && !(transmission > 0)) return { isInstanced };

  const read = (name: Reading['name'], slot: Slot, channel: number): Reading[] => {
    const map = maps[slot];
    const texture = map?.image && textureOf(material, slot, sources);
    if (!texture) return [];
    const [letter, sign] = [map.swizzle[channel], map.isInverted ? -1 : 1];
    const channels = ['r', 'g', 'b', 'a'].map((source) => (source === letter ? sign : 0));
    const constant = (map.isInverted ? 1 : 0) + (letter === '1' ? sign : 0);
    return [{ name, texture, uv: map.uv, transform: transformOf(map), channels, constant }];
  };
  const opacityChannel = maps.opacity?.swizzle === 'rgba' && maps.opacity.image?.hasAlpha ? 3 : 0;
  const ofAlpha = (): Reading[] => [
    ...read('DIFFUSE_ALPHA', 'diffuse', 3),
    ...read('OPACITY_VALUE', 'opacity', opacityChannel),
  ];
  const ofGlass = (): Reading[] => [
    ...read('TRANSMISSION_VALUE', 'transmission', 0),
    ...(maps.metalness ? read('METALNESS_VALUE', 'metalness', 0) : read('METALNESS_VALUE', 'metalrough', 2)),
  ];
  const isBlended = isCut && alphaMode === 'blend';
  return {
    isInstanced,
    holes: {
      hasAlphas: isCut && hasAlphas && material.usesVertexColours,
      readings: [...(isCut ? ofAlpha() : []), ...(transmission > 0 ? ofGlass() : [])],
      factors: {
        opacity: pbr || isBlended ? material.opacity : 1,
        alphaCutoff: isCut ? material.alphaCutoff : -1,
        isBlended,
        transmission,
        metalness: pbr?.metalness ?? 0,
      },
    },
  };
}

/** Alike for two that cast the same shadow. */
export function keyOfCaster({ isInstanced, holes }: CasterLook): string {
  const readings = holes?.readings.map((reading) => ({
    ...reading,
    texture: [reading.texture.id, reading.texture.version],
  }));
  return JSON.stringify([isInstanced, { ...holes, readings }]);
}

/** Both sides cast, or a one-sided sheet would let the sun through. */
export function createCasterMaterial({ isInstanced, holes }: CasterLook, pass: CasterPass): ShaderMaterial {
  const readings = holes?.readings ?? [];
  const values = {
    ...holes?.factors,
    maps: readings.map(({ texture }) => texture),
    uvTransforms: readings.map(({ transform }) => transform),
    channels: readings.flatMap(({ channels }) => channels),
    constants: readings.map(({ constant }) => constant),
  };
  const attributes = readings.map(({ uv }) => casterUvOf(uv));
  const sourceOf = (name: string): string => {
    const at = readings.findIndex((reading) => reading.name === name);
    return at < 0 ? '1.0' : `READ(${at})`;
  };
  return new ShaderMaterial({
    name: 'caster',
    vertexShader: [place, vertex].join('\n'),
    fragmentShader,
    defines: {
      INSTANCED: isInstanced,
      LETS_LIGHT_BY: holes !== undefined,
      VERTEX_ALPHAS: holes?.hasAlphas ?? false,
      ...Object.fromEntries(READINGS.map((name) => [name, sourceOf(name)])),
      ...(readings.length > 0 && {
        MAP_COUNT: readings.length,
        UV_ATTRIBUTES: [...new Set(attributes)].join(),
        UV_OF_MAPS: attributes.join(),
      }),
    },
    uniforms: { ...pass, ...Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])) },
    side: DoubleSide,
    shadowSide: DoubleSide,
    blending: CustomBlending,
    blendEquation: MaxEquation,
  });
}

/** The attribute in which a caster wants a UV set. */
export const casterUvOf = (set: number): string => `uv_caster_${set}`;
