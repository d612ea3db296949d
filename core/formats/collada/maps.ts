import { fromHex } from '@exodus/bytes/hex.js';
import { mat2d } from 'gl-matrix';
import type { Warn } from '../../asset/asset.ts';
import { memoize } from '../../memoize.ts';
import {
  createMapRef,
  type MapRef,
  type Material,
  type Slot,
  type UvTransform,
  type Wrap,
} from '../../model/material.ts';
import { orUndefined } from '../../or-undefined.ts';
import { bytesOfDataUri, embeddedImage, pathOfUri, type ImageRef } from '../embedded-image.ts';
import { USUAL_BUMP_AMOUNT } from '../max.ts';
import { ambientSlot, isPlaceholderPath, withNamedOpacity } from '../reader.ts';
import type { Effect } from './effect.ts';
import { byId, type Element } from './element.ts';
import { hasInvertedMask } from './transparency.ts';
import type { Writer } from './writer.ts';

/** The standard's tags, and then those that programs put in an `<extra>`. In lower case. */
const SLOT_OF_TAG = new Map<string, Slot>([
  ['diffuse', 'diffuse'],
  ['specular', 'specular'],
  ['emission', 'emissive'],
  ['transparent', 'opacity'],
  ['shininess', 'roughness'],
  ['gloss', 'roughness'],
  ['roughness', 'roughness'],
  ['metalness', 'metalness'],
  ['metallic', 'metalness'],
  ['bump', 'normal'],
  ['normal', 'normal'],
  ['specularlevel', 'specular'],
  ['spec_level', 'specular'],
  ['ambient_occlusion', 'ao'],
]);
const GLOSSY_TAGS = ['shininess', 'gloss'];
const WRAPS = new Map<string | undefined, Wrap>([
  ['CLAMP', 'clamp'],
  ['BORDER', 'clamp'],
  ['MIRROR', 'mirror'],
]);

export interface UnboundMaps {
  maps: Material['maps'];
  /** The name by which each map asks for its UVs. An instance says which set that is. */
  texcoords: Map<MapRef, string>;
}

/** Reads the maps of the effects in one file. */
export class MapReader {
  private readonly images: Map<string, Element>;

  constructor(
    root: Element,
    private readonly writer: Writer,
  ) {
    this.images = byId(root.all('image'));
  }

  read(effect: Effect, material: string, warn: Warn): UnboundMaps {
    const maps: Material['maps'] = {};
    const texcoords = new Map<MapRef, string>();
    for (const [texture, tag] of texturesIn(effect.element)) {
      const map = this.readMap(texture, tag, effect);
      const slot = tag === 'ambient' ? ambientSlot(map?.asked ?? '') : SLOT_OF_TAG.get(tag);
      if (map && slot && !maps[slot]) {
        maps[slot] = map;
        texcoords.set(map, texture.reference('texcoord'));
      } else if (tag !== 'ambient' && !(map && slot && maps[slot]?.asked === map.asked))
        warn(`the ${tag} map ${map ? `"${map.asked}" ` : ''}of "${material}" is left out`);
    }
    return { maps: withNamedOpacity(maps), texcoords };
  }

  private readonly image = memoize((id: string): ImageRef | undefined => {
    const image = this.images.get(id);
    const hex = image?.first('hex', 'data');
    const uri = image?.textOf('ref') || image?.textOf('init_from') || '';
    const bytes = hex ? orUndefined(() => fromHex(hex.text.replace(/\s+/g, ''))) : bytesOfDataUri(uri);
    if (bytes) return embeddedImage(id, bytes);
    return isPlaceholderPath(pathOfUri(uri)) ? undefined : { asked: pathOfUri(uri) };
  });

  /** A texture names a sampler, which names a surface, which names an image. Exporters skip any of these steps. */
  private readMap(texture: Element, tag: string, effect: Effect): MapRef | undefined {
    const name = texture.reference('texture');
    const sampler = effect.parameters.get(name);
    const surface = sampler && (effect.parameters.get(sampler.textOf('source')) ?? sampler);
    const image = this.image(
      surface?.textOf('init_from') || sampler?.first('instance_image')?.reference('url') || name,
    );
    if (!image) return undefined;
    const wrapOf = (standard: string, axis: string): Wrap => {
      if (texture.isOn(`mirror${axis}`)) return 'mirror';
      return texture.isOff(`wrap${axis}`) ? 'clamp' : (WRAPS.get(sampler?.textOf(standard)) ?? 'repeat');
    };
    const map = createMapRef(image.asked, {
      ...image,
      wrap: [wrapOf('wrap_s', 'U'), wrapOf('wrap_t', 'V')],
      transform: placementOf(texture),
      isPixelated: sampler?.textOf('magfilter') === 'NEAREST',
    });
    const amount = texture.numberOf('amount');
    if (tag === 'bump' && amount) map.bumpScale = amount / (this.writer.isMax ? USUAL_BUMP_AMOUNT : 1);
    if (tag === 'transparent' ? hasInvertedMask(effect, this.writer) : GLOSSY_TAGS.includes(tag)) map.isInverted = true;
    return map;
  }
}

/** Each with the name of the element that holds it, which says what it is for. */
function texturesIn({ name, children }: Element): [texture: Element, tag: string][] {
  return children.flatMap((child) => (child.name === 'texture' ? [[child, name.toLowerCase()]] : texturesIn(child)));
}

/** Every exporter borrows Maya's terms. UVs go into the frame, and are then repeated, offset and turned. */
function placementOf(texture: Element): UvTransform {
  const pair = (name: string): number[] => ['U', 'V'].map((axis) => texture.numberOf(name + axis) ?? 0);
  const turnAboutMiddle = (tag: string): mat2d => {
    const radians = ((texture.numberOf(tag) ?? 0) * Math.PI) / 180;
    const [cosine, sine] = [Math.cos(radians), Math.sin(radians)];
    return [cosine, sine, -sine, cosine, (1 - cosine + sine) / 2, (1 - cosine - sine) / 2];
  };
  const [repeat, offset, coverage, corner] = ['repeat', 'offset', 'coverage', 'translateFrame'].map(pair);
  const [u, v] = [0, 1].map((axis) => (repeat[axis] || 1) / (coverage[axis] || 1));
  const matrix = turnAboutMiddle('rotateUV');
  mat2d.multiply(matrix, matrix, [u, 0, 0, v, offset[0] - u * corner[0], offset[1] - v * corner[1]]);
  mat2d.multiply(matrix, matrix, turnAboutMiddle('rotateFrame'));
  return [0, 2, 4, 1, 3, 5].map((at) => matrix[at] + 0) as UvTransform;
}
