import { basename } from '../../files/paths.ts';
import { ambientSlot, isPlaceholderPath, shineOf, withoutOwnAlpha } from '../reader.ts';
import {
  createMapRef,
  createMaterial,
  type MapRef,
  type Material,
  type Rgb,
  type Slot,
  type Wrap,
} from '../../model/material.ts';
import { notTurned } from '../../asset/left-out.ts';
import type { Warn } from '../../asset/asset.ts';
import { bytesOfBase64, embeddedImage, type ImageRef } from '../embedded-image.ts';
import type { FbxObject } from './objects.ts';
import type { Value } from './record.ts';

/** FBX's own names, then those of the physical materials in Max and Maya, which follow a `|`. */
const SLOT_OF_PROPERTY: [RegExp, Slot][] = [
  [/^(DiffuseColor|base_?color(_?map)?|TEX_color_map)$/i, 'diffuse'],
  [/^(NormalMap|Bump|(bump|norm|TEX_normal)_map|normalCamera)$/i, 'normal'],
  [/^(Specular(Color|Factor)|specularColorMap|(specular|refl_color)_map)$/i, 'specular'],
  [/^(Emissi(ve|on)Color|emissionMap|(emit_color|emission_color|TEX_emissive)_map)$/i, 'emissive'],
  [/^(TransparentColor|TransparencyFactor|opacity(_map)?|cutout_map)$/i, 'opacity'],
  [/^(TEX_)?ao_map$/i, 'ao'],
];

export const FIRST_LAYER_ONLY = 'the layers of a texture after the first are left out';

const pathOf = ({ record }: FbxObject): string =>
  ['RelativeFilename', 'FileName', 'Filename']
    .map((name) => record.textOf(name))
    .find((path) => !isPlaceholderPath(path)) ?? '';

/** A text file holds them as base64. */
function bytesOf(values: Value[]): Uint8Array {
  const pieces = values.map((piece) =>
    piece instanceof Uint8Array ? piece : bytesOfBase64(typeof piece === 'string' ? piece : ''),
  );
  if (pieces.length === 1) return pieces[0];
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

/** By path. Of several videos with one path, only the first has the content. */
export function readEmbeddedImages(objects: FbxObject[], warn: Warn): Map<string, ImageRef> {
  const images = new Map<string, ImageRef>();
  const names = new Set<string>();
  for (const video of objects.filter(({ record }) => record.name === 'Video')) {
    const bytes = bytesOf(video.record.first('Content')?.values ?? []);
    const [path, name] = [pathOf(video), basename(pathOf(video))];
    if (bytes.length === 0 || images.has(path)) continue;
    const image = embeddedImage(name && !names.has(name) ? name : `image ${images.size + 1}`, bytes);
    names.add(name);
    if (image) images.set(path, image);
    else warn(`the embedded image "${name}" is left out: it is of no kind that Drydock reads`);
  }
  return images;
}

export function readMaterial(
  source: FbxObject,
  uvNames: string[],
  images: Map<string, ImageRef>,
  warn: Warn,
): Material {
  const maps: Material['maps'] = {};
  for (const { object, property = '' } of source.links) {
    const texture = firstFileTexture(object, warn);
    if (!texture) continue;
    const name = property.slice(property.lastIndexOf('|') + 1);
    const isAmbient = name === 'AmbientColor';
    const slot = isAmbient ? ambientSlot(pathOf(texture)) : SLOT_OF_PROPERTY.find(([names]) => names.test(name))?.[1];
    if (slot) maps[slot] ??= readMap(texture, uvNames, images, warn);
    else if (!isAmbient) warn(`the ${name} map of "${source.name}" is left out`);
  }
  const colour = (name: string, usual: number, factor = 1): Rgb =>
    source.numbers(`${name}Color`, source.numbers(name, [usual, usual, usual])).map((value) => factor * value) as Rgb;
  return createMaterial(source.name, {
    diffuse: colour('Diffuse', 0.8),
    specular: colour('Specular', 0),
    emissive: colour('Emissive', 0, source.number('EmissiveFactor', 1)),
    shine: shineOf(source.number('ShininessExponent', source.number('Shininess', 20))),
    opacity: source.number('Opacity', 1),
    maps: withoutOwnAlpha(maps),
  });
}

/** A layered texture, or a shader such as Max's Normal Bump, holds its image further down. */
function firstFileTexture(top: FbxObject, warn: Warn): FbxObject | undefined {
  const textures = new Set([top]);
  for (const texture of textures) {
    if (texture.record.name === 'Texture' && [texture, ...texture.linked('Video')].some(pathOf)) return texture;
    const inner = [...texture.linked('Texture'), ...texture.linked('LayeredTexture')];
    if (inner.length > 1) warn(FIRST_LAYER_ONLY);
    for (const each of inner) textures.add(each);
  }
  return undefined;
}

function readMap(texture: FbxObject, uvNames: string[], images: Map<string, ImageRef>, warn: Warn): MapRef {
  const paths = [texture, ...texture.linked('Video')].map(pathOf).filter(Boolean);
  const image = paths.map((path) => images.get(path)).find(Boolean) ?? { asked: paths[0] };
  const [scale, offset] = [texture.numbers('Scaling', [1, 1]), texture.numbers('Translation', [0, 0])];
  const [u, v] = ['WrapModeU', 'WrapModeV'].map((name): Wrap => (texture.number(name, 0) === 0 ? 'repeat' : 'clamp'));
  if (texture.numbers('Rotation', [0, 0, 0]).some(Boolean) || texture.number('UVSwap', 0)) warn(notTurned(image.asked));
  return createMapRef(image.asked, {
    ...image,
    uv: Math.max(0, uvNames.indexOf(texture.text('UVSet'))),
    transform: [scale[0] || 1, 0, offset[0], 0, scale[1] || 1, offset[1]],
    wrap: [u, v],
  });
}
