import { saturate } from '../../arithmetic.ts';
import type { Warn } from '../../asset/asset.ts';
import { linearToSrgb } from '../../model/colour.ts';
import { createMaterial, type Material, type Rgb } from '../../model/material.ts';
import { BLENDER_IOR, GLTF_IOR, pbrOf, shineOf, withPbr } from '../shading.ts';
import { Effect } from './effect.ts';
import { byId, type Element } from './element.ts';
import { extrasOf } from './extras.ts';
import { MapReader, type UnboundMaps } from './maps.ts';
import { opacityOf } from './transparency.ts';
import type { Writer } from './writer.ts';

/** Blender writes no roughness, and reads its files back with this. */
const USUAL_ROUGHNESS = 0.5;

export interface UnboundMaterial extends Pick<UnboundMaps, 'texcoords'> {
  material: Material;
}

/** By id. */
export function readMaterials(root: Element, writer: Writer, warn: Warn): Map<string, UnboundMaterial> {
  const effects = byId(root.all('effect'));
  const mapReader = new MapReader(root, writer);
  const read = (source: Element, id: string): UnboundMaterial => {
    const material = createMaterial(source.attribute('name') || id, { extras: extrasOf(source) });
    const instance = source.first('instance_effect');
    const element = effects.get(instance?.reference('url') ?? '');
    const effect = instance && element && new Effect(element, instance);
    if (instance && !effect?.shading)
      warn(`the shading of "${material.name}" is left out: it is a program's own shader, or is not in this file`);
    if (!effect) return { material, texcoords: new Map() };
    const { maps, texcoords } = mapReader.read(effect, material.name, warn);
    const isMirror =
      effect.shading?.name !== 'lambert' && effect.number('reflectivity') && effect.colour('reflective')?.some(Boolean);
    if (isMirror) warn(`the mirror reflection of "${material.name}" is left out`);
    return { material: withMetal(withShading({ ...material, maps }, effect, writer), effect, writer), texcoords };
  };
  return new Map([...byId(root.all('material'))].toReversed().map(([id, source]) => [id, read(source, id)]));
}

function withShading(material: Material, effect: Effect, writer: Writer): Material {
  const colourOf = (tag: string): Rgb | undefined =>
    effect.colour(tag)?.map((value) => (writer.hasLinearColours ? linearToSrgb(value) : value)) as Rgb | undefined;
  const kind = effect.shading?.name;
  const isUnlit = kind === 'constant' && effect.shading?.first('emission') !== undefined;
  // SketchUp keeps the colour of its edges there.
  const edgeColour = kind === 'constant' && writer.isSketchUp ? colourOf('transparent') : undefined;
  // Max writes its glow colour even where an amount takes its place.
  const hasGlowAmount = effect.element.isOff('use_self_illum_color') && !material.maps.emissive;
  const [opacity, exponent] = [opacityOf(effect, writer), effect.number('shininess')];
  return {
    ...material,
    diffuse: colourOf('diffuse') ?? (isUnlit ? [0, 0, 0] : (edgeColour ?? material.diffuse)),
    specular: colourOf('specular') ?? (kind === 'constant' || kind === 'lambert' ? [0, 0, 0] : material.specular),
    emissive: (hasGlowAmount ? undefined : colourOf('emission')) ?? material.emissive,
    selfIllumination: hasGlowAmount ? saturate(effect.number('self_illumination') ?? 0) : 0,
    shine: exponent === undefined ? material.shine : shineOf(exponent),
    opacity,
    alphaMode: opacity < 1 ? 'blend' : material.alphaMode,
    twoSided: effect.element.isOn('double_sided'),
  };
}

function withMetal(material: Material, effect: Effect, { isPrincipled }: Writer): Material {
  const { maps, opacity } = material;
  const metalness =
    effect.number('metalness', 'metallic') ?? (isPrincipled ? (effect.number('reflectivity') ?? 0) : undefined);
  const roughness = effect.number('roughness');
  const isPbr = [metalness, roughness, maps.metalness, maps.roughness].some((value) => value !== undefined);
  const ior = effect.number('index_of_refraction') ?? GLTF_IOR;
  // Exporters write an index for every material, but only glass and the Principled shader use it.
  const hasIor = ior > 1 && ior !== GLTF_IOR && (opacity < 1 || (isPbr && ior !== BLENDER_IOR));
  const extensions = hasIor ? { KHR_materials_ior: { ior } } : undefined;
  const refracting = { ...material, extensions };
  return isPbr ? withPbr(refracting, pbrOf(maps, metalness ?? 0, roughness ?? USUAL_ROUGHNESS)) : refracting;
}
