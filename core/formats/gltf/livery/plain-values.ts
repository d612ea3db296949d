import type { GLTF } from '@gltf-transform/core';
import { EMISSIVE_STRENGTH, GLOSSY } from '../extensions.ts';
import { liveryOf, type PlainValues } from '../livery-extension.ts';

type Owner = Record<string, unknown>;
export type Property = keyof PlainValues;

export const TRANSMISSION = 'KHR_materials_transmission';

const PBR = ['pbrMetallicRoughness'];
/** The way from a material to the object that has each. */
const OWNERS: Record<Property, string[]> = {
  baseColorFactor: PBR,
  baseColorTexture: PBR,
  metallicFactor: PBR,
  roughnessFactor: PBR,
  metallicRoughnessTexture: PBR,
  emissiveFactor: [],
  emissiveTexture: [],
  emissiveStrength: ['extensions', EMISSIVE_STRENGTH],
  transmissionTexture: ['extensions', TRANSMISSION],
  diffuseFactor: ['extensions', GLOSSY],
  diffuseTexture: ['extensions', GLOSSY],
  specularGlossinessTexture: ['extensions', GLOSSY],
};

export const PROPERTIES = Object.keys(OWNERS) as Property[];

export const propertiesIn = (values: PlainValues): Property[] =>
  PROPERTIES.filter((property) => values[property] !== undefined);

export function valueOf<Name extends Property>(
  material: GLTF.IMaterial,
  property: Name,
): NonNullable<PlainValues[Name]> | undefined {
  const owner = OWNERS[property].reduce((above, step) => (above[step] ?? {}) as Owner, material as Owner);
  return (owner[property] ?? undefined) as never;
}

export function setValues(material: GLTF.IMaterial, values: PlainValues): void {
  for (const property of propertiesIn(values)) {
    const owner = OWNERS[property].reduce((above, step) => (above[step] ??= {}) as Owner, material as Owner);
    owner[property] = structuredClone(values[property] ?? undefined);
  }
  if (values.emissiveStrength === null) delete material.extensions?.[EMISSIVE_STRENGTH];
}

/** Gives a material with a mask its painted values, and keeps those that it had in the extension. */
export function putOnPaint(material: GLTF.IMaterial, painted: PlainValues): void {
  const plain = propertiesIn(painted).map((property) => [property, valueOf(material, property) ?? null]);
  if (plain.length > 0) Object.assign(liveryOf(material) ?? {}, { plain: Object.fromEntries(plain) });
  setValues(material, painted);
}

export function takeOffPaint(material: GLTF.IMaterial): void {
  const livery = liveryOf(material);
  setValues(material, livery?.plain ?? {});
  delete livery?.plain;
  delete livery?.checksum;
}
