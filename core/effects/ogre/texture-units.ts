import { slotNamed } from '../binding/value-names.ts';
import { MIRROR_Z, type Formula, type TextureFile, type TextureParameter } from '../effect.ts';
import type { Coordinates, TextureStage } from '../fixed-function/description.ts';
import { combinersOf } from './combiners.ts';
import { resolveObject, type Warn } from './inherit.ts';
import { numberOf, Properties } from './properties.ts';
import type { Resources } from './resources.ts';
import { nameOf, valuesIn, type Statement } from './script.ts';
import { faceNamesOf, frameNamesOf, textureNameOf } from './texture-names.ts';
import { uvTransformOf } from './uv-transform.ts';

export interface TextureUnit {
  stage: TextureStage & { texture: TextureParameter };
  coordinates: Coordinates;
  transform?: Formula[];
  /** It names no image and is no shadow map, so the game or a compositor fills it. */
  isEmpty: boolean;
  isForVertices: boolean;
  holdsInstances: boolean;
}

const WRAPS = { wrap: 'repeat', clamp: 'clamp', mirror: 'mirror', border: 'border' } as const;
const ENVIRONMENTS = {
  off: undefined,
  spherical: 'sphere',
  planar: 'planar',
  cubic_reflection: 'world-reflection',
  cubic_normal: 'normal',
} as const;
const [FRONT, BACK, LEFT, RIGHT, UP, DOWN] = [0, 1, 2, 3, 4, 5];

export function readUnit(
  block: Statement,
  number: number,
  material: Statement,
  resources: Resources,
  warn: Warn,
): TextureUnit {
  const [shared] = valuesIn(block, 'sampler_ref');
  const sampler = shared ? resources.definition(shared, (keyword) => keyword === 'sampler', block) : undefined;
  if (shared && !sampler) warn(`no script defines the sampler "${shared}"`, block.place);
  const borrowed = (sampler && resolveObject(sampler, resources, warn).children) ?? [];
  const unit = new Properties({ ...block, children: [...borrowed, ...(block.children ?? [])] }, warn);

  const content = unit.get('content_type')?.values[0] ?? 'named';
  const asked = content === 'named' ? textureNameOf(block, material) : undefined;
  const types = [...valuesIn(block, 'texture').slice(1), ...valuesIn(block, 'cubic_texture')];
  const isCube = types.includes('cubic') || types.includes('combinedUVW');
  const images = asked === undefined ? {} : imagesOf(block, asked, isCube, resources);
  const missing = [images.file, ...(images.faces ?? []), ...(images.frames?.files ?? [])].find(
    (file) => file?.found === null,
  );
  if (missing) warn(`the texture "${missing.asked}" was not found`, block.place);

  const texture: TextureParameter = {
    kind: 'texture',
    name: nameOf(block) || `texture${number}`,
    ...images,
    slot: slotNamed(content === 'shadow' ? 'shadow' : `${nameOf(block)} ${asked ?? ''}`),
    ...samplingOf(unit),
  };
  const transform = uvTransformOf(unit);
  const from = unit.get('env_map')?.option(ENVIRONMENTS) ?? unit.get('tex_coord_set')?.numbers(1)?.[0] ?? 0;
  const otherDimension = types.includes('3d') ? 'volume' : '2d';
  return {
    stage: { texture, dimension: isCube ? 'cube' : otherDimension, ...combinersOf(unit) },
    // OGRE's cube maps are left-handed.
    coordinates: { from, transform: from === 'world-reflection' ? MIRROR_Z : transform && { lanes: transform } },
    transform,
    isEmpty: asked === undefined && content !== 'shadow',
    holdsInstances: nameOf(block) === 'InstancingVTF',
    isForVertices: unit.get('binding_type')?.values[0] === 'vertex',
  };
}

function imagesOf(
  unit: Statement,
  asked: string,
  isCube: boolean,
  resources: Resources,
): Pick<TextureParameter, 'file' | 'faces' | 'frames'> {
  const fileOf = (name: string): TextureFile => ({ asked: name, found: resources.image(name) ?? null });
  const faces = faceNamesOf(unit, asked);
  if (valuesIn(unit, 'cubic_texture').includes('separateUV')) return { file: fileOf(faces[FRONT]) };
  if (isCube && !/\.dds$/i.test(asked))
    return { faces: [RIGHT, LEFT, UP, DOWN, FRONT, BACK].map((face) => fileOf(faces[face])) };
  const seconds = numberOf(valuesIn(unit, 'anim_texture').at(-1) ?? '');
  return { file: fileOf(asked), frames: seconds > 0 ? { files: frameNamesOf(unit).map(fileOf), seconds } : undefined };
}

function samplingOf(unit: Properties): Pick<TextureParameter, 'wrap' | 'borderColour' | 'filter' | 'hasMipmaps'> {
  const mode = unit.get('tex_address_mode');
  const u = mode?.option(WRAPS) ?? 'repeat';
  const v = (mode && mode.values.length > 1 ? mode.option(WRAPS, 1) : undefined) ?? u;
  const [red = 0, green = 0, blue = 0, alpha = 1] = unit.get('tex_border_colour')?.numbers(3) ?? [];
  const [first = 'bilinear', magnified = first, mipmaps = first] = unit.get('filtering')?.values ?? [];
  return {
    wrap: [u, v],
    borderColour: [u, v].includes('border') ? [red, green, blue, alpha] : undefined,
    filter: /^(none|point)$/.test(magnified) ? 'nearest' : 'linear',
    hasMipmaps: mipmaps !== 'none' && !unit.get('texture')?.values.includes('0'),
  };
}
