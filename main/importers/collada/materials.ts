import { ambientSlot, isPlaceholderPath } from '../../../core/formats/reader.ts';
import {
  createMapRef,
  createMaterial,
  type MapRef,
  type Material,
  type Rgb,
  type Slot,
  type UvTransform,
  type Wrap,
} from '../../../core/model/material.ts';
import type { Warn } from '../../../core/scene/scene.ts';
import { embeddedImage, pathOfUri, type ImageRef } from '../embedded-image.ts';
import { shineOf, withoutOwnAlpha } from '../phong.ts';
import { byId, type Element } from './element.ts';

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

/** By id. A map's `uv` is the number that the file gives its set. */
export function readMaterials(root: Element, warn: Warn): Map<string, Material> {
  const effects = byId(root.all('effect'));
  const images: Images = new Map([...byId(root.all('image'))].map(([id, image]) => [id, readImage(image, id)]));
  const bindings = byId(root.all('instance_material'), 'target');
  return new Map(
    [...byId(root.all('material'))].toReversed().map(([id, source]) => {
      const material = createMaterial(source.attribute('name') || id);
      const effect = effects.get(source.first('instance_effect')?.reference('url') ?? '');
      if (!effect) return [id, material];
      const maps = readMaps(material.name, effect, images, bindings.get(`#${id}`) ?? bindings.get(id), warn);
      return [id, { ...withShading(material, effect), maps }];
    }),
  );
}

function readImage(image: Element, id: string): ImageRef | undefined {
  const hex = image.first('hex', 'data');
  if (hex) return embeddedImage(id, Buffer.from(hex.text.replace(/\s+/g, ''), 'hex'));
  const asked = pathOfUri(image.textOf('ref') || image.textOf('init_from'));
  return isPlaceholderPath(asked) ? undefined : { asked };
}

function withShading(material: Material, effect: Element): Material {
  const shading = effect.first('phong', 'blinn', 'lambert', 'constant');
  const numbersOf = (tag: string, kind: string): number[] => shading?.first(tag)?.first(kind)?.looseNumbers() ?? [];
  const colourOf = (tag: string): Rgb | undefined => {
    const values = numbersOf(tag, 'color');
    return values.length >= 3 ? (values.slice(0, 3) as Rgb) : undefined;
  };
  return {
    ...material,
    diffuse: colourOf('diffuse') ?? material.diffuse,
    specular: colourOf('specular') ?? (shading?.name === 'lambert' ? [0, 0, 0] : material.specular),
    emissive: colourOf('emission') ?? material.emissive,
    shine: numbersOf('shininess', 'float').map(shineOf).at(0) ?? material.shine,
    twoSided: /^(1|true)$/.test(effect.textOf('double_sided')),
  };
}

/** `binding` says which UV set the `texcoord` of each texture stands for. */
function readMaps(
  name: string,
  effect: Element,
  images: Images,
  binding: Element | undefined,
  warn: Warn,
): Material['maps'] {
  const maps: Material['maps'] = {};
  const parameters = byId(effect.all('newparam'), 'sid');
  const uvSets = byId(binding?.all('bind_vertex_input') ?? [], 'semantic');
  for (const [texture, tag] of texturesIn(effect)) {
    const map = readMap(texture, parameters, images);
    const slot = tag === 'ambient' ? ambientSlot(map?.asked ?? '') : SLOT_OF_TAG.get(tag);
    const uv = Number(uvSets.get(texture.reference('texcoord'))?.attribute('input_set') ?? 0);
    if (map && slot) maps[slot] ??= { ...map, uv };
    else if (tag !== 'ambient') warn(`the ${tag} map of "${name}" is left out`);
  }
  return withoutOwnAlpha(maps);
}

/** Each with the name of the element that holds it, which says what it is for. */
function texturesIn({ name, children }: Element): [texture: Element, tag: string][] {
  return children.flatMap((child) => (child.name === 'texture' ? [[child, name]] : texturesIn(child)));
}

/** A texture names a sampler, which names a surface, which names an image. Exporters skip any of these steps. */
function readMap(texture: Element, parameters: Map<string, Element>, images: Images): MapRef | undefined {
  const name = texture.reference('texture');
  const sampler = parameters.get(name);
  const surface = sampler && (parameters.get(sampler.textOf('source')) ?? sampler);
  const image = images.get(surface?.textOf('init_from') || sampler?.first('instance_image')?.reference('url') || name);
  const [u, v] = ['wrap_s', 'wrap_t'].map((tag) => WRAPS.get(sampler?.textOf(tag)) ?? 'repeat');
  const [repeatU, repeatV, offsetU, offsetV] = ['repeatU', 'repeatV', 'offsetU', 'offsetV'].map(
    (tag) => texture.first(tag)?.looseNumbers().at(0) ?? 0,
  );
  const transform: UvTransform = [repeatU || 1, 0, offsetU, 0, repeatV || 1, offsetV];
  return image && createMapRef(image.asked, { ...image, wrap: [u, v], transform });
}
