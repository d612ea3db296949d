import type { Element } from '@xmldom/xmldom';
import { ambientSlot, isPlaceholderPath } from '../../../core/formats/reader.ts';
import {
  createMapRef,
  createMaterial,
  type MapRef,
  type Material,
  type Rgb,
  type Slot,
  type Wrap,
} from '../../../core/model/material.ts';
import type { Warn } from '../../../core/scene/scene.ts';
import { embeddedImage, pathOfUri, type ImageRef } from '../embedded-image.ts';
import { shineOf, withoutOwnAlpha } from '../phong.ts';
import { allIn, byId, firstIn, idIn, textOf, wordsOf } from './xml.ts';

const SLOT_OF_TAG: Record<string, Slot | undefined> = {
  diffuse: 'diffuse',
  specular: 'specular',
  emission: 'emissive',
  bump: 'normal',
  transparent: 'opacity',
};
const WRAPS: Record<string, Wrap | undefined> = { CLAMP: 'clamp', BORDER: 'clamp', MIRROR: 'mirror' };

/** By id. A map's `uv` is the number that the file gives its set. */
export function readMaterials(root: Element, warn: Warn): Map<string, Material> {
  const effects = byId(allIn(root, 'effect'));
  const images = new Map([...byId(allIn(root, 'image'))].map(([id, image]) => [id, readImage(image, id)]));
  const bindings = new Map(
    allIn(root, 'instance_material')
      .toReversed()
      .map((instance) => [idIn(instance, 'target'), uvSetsBoundBy(instance)]),
  );
  return new Map(
    [...byId(allIn(root, 'material'))].toReversed().map(([id, material]) => {
      const effect = effects.get(idIn(firstIn(material, 'instance_effect'), 'url'));
      return [id, readEffect(material.getAttribute('name') || id, effect, images, bindings.get(id), warn)];
    }),
  );
}

/** By the name that a texture's `texcoord` gives. */
function uvSetsBoundBy(instance: Element): Map<string, number> {
  const inputs = allIn(instance, 'bind_vertex_input');
  return new Map(inputs.map((input) => [idIn(input, 'semantic'), Number(input.getAttribute('input_set'))]));
}

function readImage(image: Element, id: string): ImageRef | undefined {
  const hex = firstIn(image, 'hex', 'data');
  if (hex) return embeddedImage(id, Buffer.from(wordsOf(hex).join(''), 'hex'));
  const asked = pathOfUri(textOf(firstIn(image, 'init_from')));
  return isPlaceholderPath(asked) ? undefined : { asked };
}

function readEffect(
  name: string,
  effect: Element | undefined,
  images: Map<string, ImageRef | undefined>,
  uvSets: Map<string, number> | undefined,
  warn: Warn,
): Material {
  const material = createMaterial(name, { twoSided: /^(1|true)$/.test(textOf(firstIn(effect, 'double_sided'))) });
  const shading = firstIn(effect, 'phong', 'blinn', 'lambert', 'constant');
  const numbersOf = (tag: string, kind: string): number[] => wordsOf(firstIn(firstIn(shading, tag), kind)).map(Number);
  const colourOf = (tag: string): Rgb | undefined => {
    const values = numbersOf(tag, 'color');
    return values.length >= 3 ? (values.slice(0, 3) as Rgb) : undefined;
  };
  material.diffuse = colourOf('diffuse') ?? material.diffuse;
  material.specular = colourOf('specular') ?? (shading?.tagName === 'lambert' ? [0, 0, 0] : material.specular);
  material.emissive = colourOf('emission') ?? material.emissive;
  material.shine = numbersOf('shininess', 'float').map(shineOf).at(0) ?? material.shine;

  const parameters = byId(allIn(effect, 'newparam'), 'sid');
  for (const texture of allIn(effect, 'texture')) {
    const map = readMap(texture, parameters, images);
    const tag = texture.parentNode?.nodeName ?? '';
    const slot = tag === 'ambient' ? ambientSlot(map?.asked ?? '') : SLOT_OF_TAG[tag];
    if (map && slot) material.maps[slot] ??= { ...map, uv: uvSets?.get(idIn(texture, 'texcoord')) ?? 0 };
    else if (tag !== 'ambient') warn(`the ${tag} map of "${name}" is left out`);
  }
  return { ...material, maps: withoutOwnAlpha(material.maps) };
}

/** A texture names a sampler, which names a surface, which names an image. Exporters skip any of these steps. */
function readMap(
  texture: Element,
  parameters: Map<string, Element>,
  images: Map<string, ImageRef | undefined>,
): MapRef | undefined {
  const name = idIn(texture, 'texture');
  const sampler = parameters.get(name);
  const surface = parameters.get(textOf(firstIn(sampler, 'source'))) ?? sampler;
  const image = images.get(
    textOf(firstIn(surface, 'init_from')) || idIn(firstIn(sampler, 'instance_image'), 'url') || name,
  );
  const [u, v] = ['wrap_s', 'wrap_t'].map((tag) => WRAPS[textOf(firstIn(sampler, tag))] ?? 'repeat');
  const [repeatU, repeatV, offsetU, offsetV] = ['repeatU', 'repeatV', 'offsetU', 'offsetV'].map((tag) =>
    Number(textOf(firstIn(texture, tag))),
  );
  return (
    image &&
    createMapRef(image.asked, {
      ...image,
      wrap: [u, v],
      transform: [repeatU || 1, 0, offsetU, 0, repeatV || 1, offsetV],
    })
  );
}
