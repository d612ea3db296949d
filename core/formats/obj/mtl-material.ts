import { saturate } from '../../arithmetic.ts';
import { warning } from '../../diagnostic.ts';
import { LAYER_SLOTS, withLayers } from '../../model/layers.ts';
import { createMaterial, mapsOf, type Material, type Pbr, type Rgb } from '../../model/material.ts';
import type { ReadContext } from '../reader.ts';
import {
  BLENDER_IOR,
  GLTF_IOR,
  pbrOf,
  roughnessOfExponent,
  shineOf,
  specularExtension,
  srgbOf,
  withPbr,
} from '../shading.ts';
import type { Dialect } from './mtl-dialect.ts';
import { ANISOTROPY_TURN, mapsOfEntry } from './mtl-maps.ts';
import type { MtlEntry } from './read-mtl.ts';

const PBR_VALUES = ['pr', 'pm', 'ps', 'pc', 'aniso'];
/** Values of `illum`. */
const [REFLECTING, REFRACTING] = [new Set([3, 5, 6, 7]), new Set([6, 7])];
/** Blender's roughness and specular level, unless it says otherwise. */
const HALF = 0.5;

/** A statement's number, or the mean of its colour. */
function valueOf({ values }: MtlEntry, statement: string): number | undefined {
  const numbers = values.get(statement);
  return numbers?.length === 3 ? numbers[0] + (numbers[1] + numbers[2] - 2 * numbers[0]) / 3 : numbers?.[0];
}

export function materialOfEntry(entry: MtlEntry, dialect: Dialect, { report, noteMap }: ReadContext): Material {
  const { maps, unused } = mapsOfEntry(entry, dialect);
  let material = createMaterial(entry.name, { maps });
  const colour = (statement: string): Rgb | undefined => {
    const [red, green = red, blue = red] = entry.values.get(statement) ?? [];
    if (red === undefined) return undefined;
    return dialect.isBlender ? srgbOf([red, green, blue]) : [red, green, blue];
  };
  material.diffuse = colour('kd') ?? material.diffuse;
  material.specular = colour('ks') ?? material.specular;
  material.emissive = colour('ke') ?? material.emissive;
  const exponent = valueOf(entry, 'ns');
  if (exponent !== undefined) material.shine = shineOf(exponent);
  material.opacity = saturate(opacityOf(entry, dialect));
  if (material.opacity < 1) material.alphaMode = 'blend';

  const hasPbrValues = PBR_VALUES.some((name) => entry.values.has(name)) || transmissionOf(entry, dialect) > 0;
  const layers = LAYER_SLOTS.filter((slot) => maps[slot]);
  if (dialect.isPrincipled || maps.roughness || maps.metalness || hasPbrValues || layers.length > 0)
    material = withPbr(material, pbrOfEntry(entry, dialect, maps));
  const extensions = withLayers(extensionsOf(entry, dialect, material), layers, 'replace') ?? {};
  if (Object.keys(extensions).length > 0) material.extensions = extensions;

  const paths = new Set(mapsOf(material).map(([, { asked }]) => asked));
  for (const { map, place } of entry.maps.values()) if (paths.has(map.asked)) noteMap(map.asked, place);
  for (const what of new Set([...unused.map((path) => `the map "${path}"`), ...entry.leftOut]))
    report(warning(`material "${entry.name}": ${what} is left out`, entry.place));
  return material;
}

function opacityOf(entry: MtlEntry, { isBlender, hasTrAsOpacity }: Dialect): number {
  const [dissolve, transparency, filter] = ['d', 'tr', 'tf'].map((statement) => valueOf(entry, statement));
  // Blender's mask takes the place of the value. Elsewhere, a mask times 0 cannot be what was meant.
  if (entry.maps.has('map_d') && (isBlender || dissolve === 0)) return 1;
  // Programs disagree on which of the two `Tr` is. Where both are 0, or it is 1 and alone, they mean solid.
  if (dissolve !== undefined) return dissolve === 0 && transparency === 0 ? 1 : dissolve;
  if (transparency !== undefined) return hasTrAsOpacity ? transparency : 1 - transparency || 1;
  // Maya writes its opacity as the filter. Others write a black filter for what lets no light through.
  return (!isBlender && filter) || 1;
}

/** Most programs write a white `Tf` on every material, so it counts only where the material says that it refracts. */
function transmissionOf(entry: MtlEntry, dialect: Dialect): number {
  const isRefracting = opacityOf(entry, dialect) === 1 && REFRACTING.has(valueOf(entry, 'illum') ?? 0);
  return saturate(valueOf(entry, dialect.isBlender || isRefracting ? 'tf' : 'translucence') ?? 0);
}

function pbrOfEntry(entry: MtlEntry, { isPrincipled, smoothestNs }: Dialect, maps: Material['maps']): Pbr {
  const exponent = valueOf(entry, 'ns');
  const roughness =
    valueOf(entry, 'pr') ??
    (exponent === undefined ? HALF : roughnessOfExponent(Math.max(0, exponent), isPrincipled, smoothestNs));
  const hasMetalAsAmbient = isPrincipled && REFLECTING.has(valueOf(entry, 'illum') ?? 0);
  const metalness = valueOf(entry, 'pm') ?? (hasMetalAsAmbient ? (valueOf(entry, 'ka') ?? 1) : 0);
  const strength = isPrincipled || entry.maps.has('norm') ? (maps.normal?.bumpScale ?? 1) : 1;
  return pbrOf(maps, metalness, roughness, Number.isFinite(Math.fround(strength)) ? strength : 1);
}

function extensionsOf(entry: MtlEntry, dialect: Dialect, { pbr, opacity, maps }: Material): Record<string, object> {
  const factor = (statement: string): number => saturate(valueOf(entry, statement) ?? 0);
  const extensions: Record<string, object> = {};
  const transmissionFactor = transmissionOf(entry, dialect);
  if (transmissionFactor > 0) extensions.KHR_materials_transmission = { transmissionFactor };

  const isGlass = opacity < 1 || transmissionFactor > 0 || maps.transmission !== undefined;
  const ior = valueOf(entry, 'ni') ?? GLTF_IOR;
  if (ior > 1 && ior !== GLTF_IOR && (isGlass || (pbr && !(dialect.isBlender && ior === BLENDER_IOR))))
    extensions.KHR_materials_ior = { ior };
  if (factor('pc') > 0 || maps.clearcoat)
    extensions.KHR_materials_clearcoat = { clearcoatFactor: factor('pc'), clearcoatRoughnessFactor: factor('pcr') };
  if (factor('ps') > 0 || maps.sheenColor)
    extensions.KHR_materials_sheen = { sheenColorFactor: Array(3).fill(factor('ps')), sheenRoughnessFactor: HALF };
  if (factor('aniso') > 0 || maps.anisotropy) {
    const anisotropyRotation = 2 * Math.PI * factor('anisor') + (maps.anisotropy ? ANISOTROPY_TURN : 0);
    extensions.KHR_materials_anisotropy = { anisotropyStrength: factor('aniso'), anisotropyRotation };
  }
  const specular = dialect.isPrincipled && !maps.specular ? Math.max(0, valueOf(entry, 'ks') ?? HALF) / HALF : 1;
  return { ...extensions, ...specularExtension(specular) };
}
