// Asked only once reading has failed, or about what is to be written, so a fault that is harmless or repaired stops no file.
import type { GLTF } from '@gltf-transform/core';
import * as z from 'zod/mini';
import { InputError } from '../../diagnostic.ts';
import { lightsOf } from './details.ts';
import { FINISHES } from './extensions.ts';
import { UV_SETS } from './gltf.ts';

type Shape = Record<string, z.ZodMiniType>;

const count = z.int('a whole number').check(z.gte(0, 'a whole number'));
const number = z.number('a number');
const positive = number.check(z.gt(0, 'above 0'));
const notNegative = number.check(z.gte(0, '0 or more'));
const text = z.string('text');
const list = (item: z.ZodMiniType): z.ZodMiniType => z.array(item, 'a list');
const filled = (item: z.ZodMiniType): z.ZodMiniType => z.array(item, 'a list that is not empty');
const named = (item: z.ZodMiniType): z.ZodMiniType => z.record(z.string(), item, 'an object');
const numbers = (length: number): z.ZodMiniType =>
  z.array(number, 'a list').check(z.length(length, `a list of ${length} numbers`));
const oneOf = (...values: (string | number)[]): z.ZodMiniType => z.literal(values, `one of ${values.join(', ')}`);

/** Any object may have a name and extensions. */
function object(optional: Shape, required: Shape = {}): z.ZodMiniType {
  const all = Object.entries({ name: text, extensions: named(z.object({}, 'an object')), ...optional });
  const fields = Object.fromEntries(all.map(([key, type]) => [key, z.optional(type)]));
  return z.object({ ...fields, ...required }, 'an object');
}

const componentType = oneOf(5120, 5121, 5122, 5123, 5125, 5126);
const flag = z.boolean('true or false');
const ACCESSOR = { componentType, count, type: oneOf('SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4') };
const BUFFER = object({ uri: text, byteLength: count });
const RANGE = { byteOffset: count, byteStride: count };
const PLACE = { matrix: numbers(16), translation: numbers(3), rotation: numbers(4), scale: numbers(3) };
const EXTENSIONS = { extensionsUsed: list(text), extensionsRequired: list(text) };

const LENSES = {
  perspective: object({ aspectRatio: number, zfar: number }, { yfov: positive, znear: number }),
  orthographic: object({}, { xmag: number, ymag: number, znear: number, zfar: number }),
};
const CAMERA = object(LENSES, { type: oneOf(...Object.keys(LENSES)) }).check(
  z.refine(
    (camera) => Reflect.get(camera as object, (camera as { type: string }).type),
    'a camera with the planes of its type',
  ),
);
const LIGHT = object(
  {
    color: z.array(notNegative, 'a list').check(z.length(3, 'a list of 3 numbers')),
    intensity: notNegative,
    range: number,
    spot: object({ innerConeAngle: notNegative, outerConeAngle: positive }),
  },
  { type: text },
);
const SAMPLER = object({ magFilter: number, minFilter: number, wrapS: number, wrapT: number });

/** Khronos names the fields of its material extensions by their kind. */
function kindOfField(name: string, map: z.ZodMiniType): z.ZodMiniType {
  if (name.endsWith('Texture')) return map;
  if (/Color(Factor)?$/.test(name)) return numbers(3);
  return /(Factor|Strength|Distance|Rotation|Ior|Minimum|Maximum|^ior|^dispersion)$/.test(name) ? number : z.unknown();
}

function version2(json: object): z.ZodMiniType {
  const [accessor, buffer, view, camera, image, material, mesh, node, sampler, scene, skin, texture] =
    'accessors buffers bufferViews cameras images materials meshes nodes samplers scenes skins textures'
      .split(' ')
      .map((name) => {
        const entries: unknown = Reflect.get(json, name);
        return count.check(z.lt(Array.isArray(entries) ? entries.length : 0, `the number of one of its ${name}`));
      });
  const light = count.check(z.lt(lightsOf(json as GLTF.IGLTF).length || 0, 'the number of one of its lights'));
  const texCoord = count.check(z.lt(UV_SETS, `below ${UV_SETS}`));
  const placing = object({ texCoord, offset: numbers(2), scale: numbers(2), rotation: number });
  const map = object(
    { texCoord, scale: number, strength: number, extensions: object({ KHR_texture_transform: placing }) },
    { index: texture },
  );
  const run = (more: Shape): z.ZodMiniType => object({ byteOffset: count }, { bufferView: view, ...more });
  const sparse = object({}, { count, indices: run({ componentType }), values: run({}) });
  const draco = object({}, { bufferView: view, attributes: named(count) });
  const meshopt = object(RANGE, { buffer, byteLength: count, byteStride: count, count, mode: text });
  const primitive = object(
    {
      indices: accessor,
      material,
      targets: list(named(accessor)),
      extensions: object({
        KHR_draco_mesh_compression: draco,
        KHR_materials_variants: object({}, { mappings: list(object({}, { material, variants: list(count) })) }),
      }),
    },
    { attributes: named(accessor) },
  );
  const fields = z.looseObject({}, 'an object').check((payload) => {
    for (const [name, value] of Object.entries(payload.value)) {
      const issue = kindOfField(name, map).safeParse(value).error?.issues[0];
      if (issue)
        payload.issues.push({ code: 'custom', input: value, message: issue.message, path: [name, ...issue.path] });
    }
  });
  const finishes = Object.fromEntries(FINISHES.map((name) => [name, fields]));
  const glossy = object({
    diffuseFactor: numbers(4),
    specularFactor: numbers(3),
    glossinessFactor: number,
    diffuseTexture: map,
    specularGlossinessTexture: map,
  });
  return object({
    ...EXTENSIONS,
    asset: object({ copyright: text }),
    extensions: object({
      KHR_lights_punctual: object({ lights: list(LIGHT) }),
      KHR_materials_variants: object({ variants: list(object({})) }),
    }),
    accessors: list(
      object(
        { bufferView: view, byteOffset: count, sparse, normalized: flag, min: list(number), max: list(number) },
        { ...ACCESSOR, count: count.check(z.gt(0, 'above 0')) },
      ),
    ),
    animations: list(
      object({
        channels: list(object({}, { sampler: count, target: object({ node }, { path: text }) })),
        samplers: list(object({ interpolation: text }, { input: accessor, output: accessor })),
      }),
    ),
    buffers: list(BUFFER),
    bufferViews: list(
      object(
        { ...RANGE, target: count, extensions: object({ EXT_meshopt_compression: meshopt }) },
        { buffer, byteLength: count },
      ),
    ),
    cameras: list(CAMERA),
    images: list(object({ uri: text, mimeType: text, bufferView: view })),
    materials: list(
      object({
        pbrMetallicRoughness: object({
          baseColorFactor: numbers(4),
          metallicFactor: number,
          roughnessFactor: number,
          baseColorTexture: map,
          metallicRoughnessTexture: map,
        }),
        alphaMode: text,
        alphaCutoff: number,
        doubleSided: flag,
        normalTexture: map,
        occlusionTexture: map,
        emissiveTexture: map,
        emissiveFactor: numbers(3),
        extensions: object({
          KHR_materials_pbrSpecularGlossiness: glossy,
          ...finishes,
        }),
      }),
    ),
    meshes: list(object({ weights: list(number) }, { primitives: list(primitive) })),
    nodes: list(
      object({
        ...PLACE,
        children: list(node),
        camera,
        mesh,
        skin,
        weights: list(number),
        extensions: object({
          KHR_lights_punctual: object({}, { light }),
          KHR_node_visibility: object({ visible: flag }),
          EXT_mesh_gpu_instancing: object({}, { attributes: named(accessor) }),
        }),
      }),
    ),
    samplers: list(SAMPLER),
    scene,
    scenes: list(object({ nodes: list(node) })),
    skins: list(object({ inverseBindMatrices: accessor, skeleton: node }, { joints: filled(node) })),
    textures: list(object({ source: image, sampler, extensions: named(object({ source: image })) })),
  });
}

const VERSION_1 = object({
  ...EXTENSIONS,
  accessors: named(object(RANGE, { ...ACCESSOR, bufferView: text })),
  animations: named(
    object(
      { parameters: named(text) },
      {
        channels: list(object({}, { sampler: text, target: object({}, { id: text }) })),
        samplers: named(object({}, { input: text, output: text })),
      },
    ),
  ),
  buffers: named(BUFFER),
  bufferViews: named(object(RANGE, { buffer: text })),
  images: named(object({ uri: text, extensions: object({ KHR_binary_glTF: object({ bufferView: text }) }) })),
  materials: named(object({ values: object({ diffuse: z.union([text, list(number)], 'a colour or a texture') }) })),
  meshes: named(object({ primitives: list(object({ indices: text, material: text }, { attributes: named(text) })) })),
  nodes: named(object({ ...PLACE, children: list(text), meshes: list(text) })),
  scene: text,
  scenes: named(object({}, { nodes: list(text) })),
  textures: named(object({}, { source: text })),
});

/** The first value that is not of the kind that glTF asks for. */
export function findFault(json: object, isVersion1: boolean): InputError | undefined {
  const issue = (isVersion1 ? VERSION_1 : version2(json)).safeParse(json).error?.issues[0];
  return issue && new InputError(`${z.core.toDotPath(issue.path)} must be ${issue.message}`);
}
