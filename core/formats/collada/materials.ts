import { fromHex } from '@exodus/bytes/hex.js';
import { orUndefined } from '../../or-undefined.ts';
import { ambientSlot, isPlaceholderPath, shineOf, withoutOwnAlpha } from '../reader.ts';
import {
  createMapRef,
  createMaterial,
  type MapRef,
  type Material,
  type Rgb,
  type Slot,
  type UvTransform,
  type Wrap,
} from '../../model/material.ts';
import type { Warn } from '../../asset/asset.ts';
import { embeddedImage, pathOfUri, type ImageRef } from '../embedded-image.ts';
import { byId, type Element } from './element.ts';

/** An effect's `<newparam>` elements, by sid. */
type NewParams = Map<string, Element>;
type Images = Map<string, ImageRef | undefined>;

const SLOT_OF_TAG = new Map<string, Slot>([
  ['diffuse', 'diffuse'],
  ['specular', 'specular'],
  ['emission', 'emissive'],
  ['bump', 'normal'],
  ['transparent', 'opacity'],
]);
const WRAPS = new Map<string | undefined, Wrap>([
  ['CLAMP', 'clamp'],
  ['BORDER', 'clamp'],
  ['MIRROR', 'mirror'],
]);

export interface UnboundMaterial {
  material: Material;
  /** The name by which each map asks for its UVs. An instance says which set that is. */
  texcoords: Map<MapRef, string>;
}

/** By id. */
export function readMaterials(root: Element, warn: Warn): Map<string, UnboundMaterial> {
  const effects = byId(root.all('effect'));
  const images: Images = new Map([...byId(root.all('image'))].map(([id, image]) => [id, readImage(image, id)]));
  return new Map(
    [...byId(root.all('material'))].toReversed().map(([id, source]) => {
      const material = createMaterial(source.attribute('name') || id);
      const effect = effects.get(source.first('instance_effect')?.reference('url') ?? '');
      if (!effect) return [id, { material, texcoords: new Map() }];
      const parameters = byId(effect.all('newparam'), 'sid');
      return [id, withMaps(withShading(material, effect, parameters), effect, parameters, images, warn)];
    }),
  );
}

function readImage(image: Element, id: string): ImageRef | undefined {
  const hex = image.first('hex', 'data');
  if (hex) {
    const bytes = orUndefined(() => fromHex(hex.text.replace(/\s+/g, '')));
    return bytes && embeddedImage(id, bytes);
  }
  const asked = pathOfUri(image.textOf('ref') || image.textOf('init_from'));
  return isPlaceholderPath(asked) ? undefined : { asked };
}

function withShading(material: Material, effect: Element, parameters: NewParams): Material {
  const shading = effect.first('phong', 'blinn', 'lambert', 'constant');
  const numbersOf = (tag: string, kind: string): number[] => {
    const holder = shading?.first(tag);
    const parameter = parameters.get(holder?.first('param')?.reference('ref') ?? '');
    return (holder?.first(kind) ?? parameter?.first('float4', 'float3', 'float'))?.looseNumbers() ?? [];
  };
  const colourOf = (tag: string): Rgb | undefined => {
    const values = numbersOf(tag, 'color');
    return values.length >= 3 ? (values.slice(0, 3) as Rgb) : undefined;
  };
  const isUnlit = shading?.name === 'constant' && shading.first('emission') !== undefined;
  const [alpha = 1, amount = 1] = [numbersOf('transparent', 'color').at(3), numbersOf('transparency', 'float').at(0)];
  const isByAlpha = /^(A_ONE)?$/.test(shading?.first('transparent')?.attribute('opaque') ?? 'none');
  return {
    ...material,
    diffuse: colourOf('diffuse') ?? (isUnlit ? [0, 0, 0] : material.diffuse),
    specular: colourOf('specular') ?? (isUnlit || shading?.name === 'lambert' ? [0, 0, 0] : material.specular),
    // Some exporters write 0 for solid.
    opacity: (isByAlpha && Math.max(0, Math.min(1, alpha * amount))) || 1,
    emissive: colourOf('emission') ?? material.emissive,
    shine: numbersOf('shininess', 'float').map(shineOf).at(0) ?? material.shine,
    twoSided: effect.isOn('double_sided'),
  };
}

function withMaps(
  material: Material,
  effect: Element,
  parameters: NewParams,
  images: Images,
  warn: Warn,
): UnboundMaterial {
  const maps: Material['maps'] = {};
  const texcoords = new Map<MapRef, string>();
  for (const [texture, tag] of texturesIn(effect)) {
    const map = readMap(texture, parameters, images);
    const slot = tag === 'ambient' ? ambientSlot(map?.asked ?? '') : SLOT_OF_TAG.get(tag);
    if (map && slot) {
      maps[slot] ??= map;
      if (maps[slot] === map) texcoords.set(map, texture.reference('texcoord'));
    } else if (tag !== 'ambient') warn(`the ${tag} map of "${material.name}" is left out`);
  }
  const kept = withoutOwnAlpha(maps);
  // Exporters say so whichever way round the map is.
  if (kept.opacity && effect.first('transparent')?.attribute('opaque').endsWith('_ZERO'))
    warn(`the file calls black solid in the transparency map of "${material.name}", but Drydock cuts holes there`);
  return { material: { ...material, maps: kept }, texcoords };
}

/** Each with the name of the element that holds it, which says what it is for. */
function texturesIn({ name, children }: Element): [texture: Element, tag: string][] {
  return children.flatMap((child) => (child.name === 'texture' ? [[child, name]] : texturesIn(child)));
}

/** A texture names a sampler, which names a surface, which names an image. Exporters skip any of these steps. */
function readMap(texture: Element, parameters: NewParams, images: Images): MapRef | undefined {
  const name = texture.reference('texture');
  const sampler = parameters.get(name);
  const surface = sampler && (parameters.get(sampler.textOf('source')) ?? sampler);
  const image = images.get(surface?.textOf('init_from') || sampler?.first('instance_image')?.reference('url') || name);
  const [u, v] = ['wrap_s', 'wrap_t'].map((tag) => WRAPS.get(sampler?.textOf(tag)) ?? 'repeat');
  const wrap: MapRef['wrap'] = [texture.isOn('mirrorU') ? 'mirror' : u, texture.isOn('mirrorV') ? 'mirror' : v];
  const [repeatU, repeatV, offsetU, offsetV] = ['repeatU', 'repeatV', 'offsetU', 'offsetV'].map(
    (tag) => texture.first(tag)?.looseNumbers().at(0) ?? 0,
  );
  const transform: UvTransform = [repeatU || 1, 0, offsetU, 0, repeatV || 1, offsetV];
  return image && createMapRef(image.asked, { ...image, wrap, transform });
}
