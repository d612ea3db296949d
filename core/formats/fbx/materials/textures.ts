import type { Warn } from '../../../asset/asset.ts';
import { createMapRef, type MapRef, type UvTransform, type Wrap } from '../../../model/material.ts';
import type { ImageRef } from '../../embedded-image.ts';
import { isPlaceholderPath } from '../../reader.ts';
import type { Exporter } from '../exporter.ts';
import type { FbxObject } from '../objects.ts';
import { pathOf } from './images.ts';

export const FIRST_LAYER_ONLY = 'the layers of a texture after the first are left out';

export interface MaterialContext {
  exporter: Exporter;
  images: Map<string, ImageRef>;
  warn: Warn;
}

/** A map whose UV set is still a name, since each mesh has its own order of sets. */
export interface NamedMap extends MapRef {
  uvName: string;
}

/** By the output of an OSL bitmap that is in use. The others are its colour or its brightness. */
const OUTPUT_SWIZZLES = [undefined, 'rrr1', 'ggg1', 'bbb1', 'aaa1'];
/** The input of a node that carries its picture, as opposed to a mask or an extra bump. */
const MAIN_INPUT = /\|(normal_?map|sourceMap|map|input(_map|\.shader)?|bump_map\.shader|tex)$/i;
/** Nodes that hand a picture on as it is. */
const PLAIN_NODE = /\|(normal_?map|bump_?map|sourceMap|input\.shader$)/i;

/** The image behind a texture, which may be a layered one, or a node such as Max's Normal Bump or Color Correction. */
export function readMap(top: FbxObject, context: MaterialContext): NamedMap | undefined {
  const swizzles = new Map<FbxObject, string | undefined>([[top, undefined]]);
  const remarks: string[] = [];
  for (const [texture, swizzle = 'rgba'] of swizzles) {
    const map = texture.record.name === 'Texture' ? readImage(texture, context) : undefined;
    if (map) {
      for (const remark of remarks) context.warn(remark);
      return { ...map, swizzle };
    }
    const inputs = inputsOf(texture);
    if (inputs.length > 1) remarks.push(FIRST_LAYER_ONLY);
    else if (inputs.some(({ property }) => property && !PLAIN_NODE.test(property)))
      remarks.push(`what the node "${texture.name}" does to its map is left out`);
    const output = OUTPUT_SWIZZLES[texture.number('3dsMax|parameters|outputChannelIndex', 0)];
    for (const { object } of inputs) if (!swizzles.has(object)) swizzles.set(object, output ?? swizzle);
  }
  return undefined;
}

/** The one that matters most comes first. */
function inputsOf(texture: FbxObject): FbxObject['links'] {
  const inputs = texture.links.filter(({ object }) => object.record.name.endsWith('Texture'));
  const rank = (property = ''): number =>
    Number(!/\|normal_?map$/i.test(property)) + Number(!MAIN_INPUT.test(property));
  return inputs.sort((a, b) => rank(a.property) - rank(b.property));
}

function readImage(texture: FbxObject, { images, exporter, warn }: MaterialContext): NamedMap | undefined {
  const paths = [texture, ...texture.linked('Video')].map(pathOf).filter(Boolean);
  if (paths.length === 0) return readShaderImage(texture, warn);
  const image = paths.map((path) => images.get(path)).find(Boolean) ?? { asked: paths[0] };
  const [u, v] = ['WrapModeU', 'WrapModeV'].map((name): Wrap => (texture.number(name, 0) === 0 ? 'repeat' : 'clamp'));
  const map = createMapRef(image.asked, { ...image, transform: transformOf(texture, exporter), wrap: [u, v] });
  return { ...map, uvName: texture.text('UVSet') };
}

/** It scales, turns and then moves the UVs. */
function transformOf(texture: FbxObject, { isBlender }: Exporter): UvTransform {
  const older = (name: string, usual: number): number[] =>
    [0, 1].map((at) => Number(texture.record.first(name)?.textAt(at) || usual));
  const [scaling, offset] = [
    texture.has('Scaling') ? texture.numbers('Scaling', [1, 1]) : older('ModelUVScaling', 1),
    texture.has('Translation') ? texture.numbers('Translation', [0, 0]) : older('ModelUVTranslation', 0),
  ];
  const turn = texture.numbers('Rotation', [0, 0, 0])[2];
  // Blender writes the opposite of its Mapping node's scale and turn, and the turn in radians.
  const scale = scaling.map((value) => (isBlender ? 1 / (value || 1) : value || 1));
  const angle = isBlender ? -turn : (turn * Math.PI) / 180;
  const [scalePivot, turnPivot] = ['Scaling', 'Rotation'].map((name) => texture.numbers(`Texture${name}Pivot`, [0, 0]));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [u, v] = scale.map((value, at) => (1 - value) * scalePivot[at] - turnPivot[at]);
  const rows = [
    [cos * scale[0], -sin * scale[1], cos * u - sin * v + turnPivot[0] + offset[0]],
    [sin * scale[0], cos * scale[1], sin * u + cos * v + turnPivot[1] + offset[1]],
  ];
  return (texture.number('UVSwap', 0) ? rows.reverse() : rows).flat().map((value) => value + 0) as UvTransform;
}

/** Max's OSL, Arnold and V-Ray bitmaps name their file in a parameter. */
function readShaderImage(texture: FbxObject, warn: Warn): NamedMap | undefined {
  const parameter = [...texture.properties.keys()].find((name) => /\|(filename|HDRIMapName)$/i.test(name));
  if (!parameter || isPlaceholderPath(texture.text(parameter))) return undefined;
  const group = parameter.slice(0, parameter.lastIndexOf('|') + 1);
  const changes = ['Rotate', 'RealWorld', 'Randomize', 'soffset', 'toffset', 'sflip', 'tflip', 'swap_st'];
  const isChanged = (name: string, usual: number): boolean => texture.number(group + name, usual) !== usual;
  if (changes.some((name) => isChanged(name, 0)) || isChanged('sscale', 1) || isChanged('tscale', 1))
    warn(`the placing of the map "${texture.name}" is left out: use Max's own Bitmap for that`);
  const size = texture.number(`${group}Scale`, 1) || 1;
  const [u, v] = texture.numbers(`${group}Tiling`, [1, 1]).map((tiling) => tiling / size);
  const [left, bottom] = texture.numbers(`${group}Offset`, [0, 0]);
  const wrap = (['clamp', 'mirror'] as const).find((name) => name === texture.text(`${group}WrapMode`)) ?? 'repeat';
  const map = createMapRef(texture.text(parameter), {
    transform: [u, 0, 0 - u * left, 0, v, 0 - v * bottom],
    wrap: [wrap, wrap],
  });
  return { ...map, uvName: `UVChannel_${texture.number(`${group}UVSet`, 1)}` };
}
