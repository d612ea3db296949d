import type { Warn } from '../../asset/asset.ts';
import { createMaterial, type Material } from '../../model/material.ts';
import { pbrOf, srgbOf, withPbr } from '../shading.ts';
import type { Chunk } from './chunk.ts';
import { readMaps } from './maps.ts';
import { colourOf, shareOf } from './values.ts';
import { METALNESS, type Writer } from './writer.ts';

const MATERIAL = {
  name: 0xa000,
  ambient: 0xa010,
  diffuse: 0xa020,
  specular: 0xa030,
  shine: 0xa040,
  transparency: 0xa050,
  transparencyFalloff: 0xa052,
  twoSided: 0xa081,
  additive: 0xa083,
  selfIllumination: 0xa084,
  wire: 0xa085,
};

export function readMaterial(chunk: Chunk, writer: Writer, warn: Warn): Material {
  const plain = createMaterial(chunk.first(MATERIAL.name)?.text() ?? '');
  const maps = readMaps(chunk, plain.name, writer, warn);
  const transparency = shareOf(chunk.first(MATERIAL.transparency)) ?? 0;
  // A map takes the place of the value. Some programs write opacity there, so theirs are never wholly clear.
  const opacity = maps.opacity || (transparency === 1 && writer === 'other') ? 1 : 1 - transparency;
  if (chunk.first(MATERIAL.wire)) warn(`the wire look of "${plain.name}" is left out`);
  if (chunk.first(MATERIAL.additive) && opacity < 1) warn(`"${plain.name}" is blended, though the file adds its light`);
  const glow = shareOf(chunk.first(MATERIAL.selfIllumination), Infinity) ?? 0;
  const material: Material = {
    ...plain,
    maps,
    diffuse: colourOf(chunk.first(MATERIAL.diffuse)) ?? plain.diffuse,
    specular: colourOf(chunk.first(MATERIAL.specular)) ?? plain.specular,
    shine: shareOf(chunk.first(MATERIAL.shine)) ?? plain.shine,
    opacity,
    alphaMode: opacity < 1 ? 'blend' : plain.alphaMode,
    selfIllumination: maps.emissive ? 0 : Math.min(1, glow),
    twoSided: chunk.first(MATERIAL.twoSided) !== undefined,
  };
  return writer === 'blender' ? asPrincipled(material, chunk, glow) : material;
}

/** Blender puts the linear inputs of its Principled shader where 3D Studio had other things. */
function asPrincipled(material: Material, chunk: Chunk, strength: number): Material {
  const { maps, diffuse, shine } = material;
  const transmissionFactor = shareOf(chunk.first(MATERIAL.transparencyFalloff));
  return withPbr(
    {
      ...material,
      diffuse: srgbOf(diffuse),
      emissive: srgbOf(colourOf(chunk.first(MATERIAL.ambient)) ?? [0, 0, 0], strength),
      selfIllumination: 0,
      extensions: transmissionFactor ? { KHR_materials_transmission: { transmissionFactor } } : undefined,
    },
    pbrOf(maps, shareOf(chunk.first(METALNESS)) ?? 0, 1 - shine),
  );
}
