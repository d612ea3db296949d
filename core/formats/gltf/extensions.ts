import type { GLTF } from '@gltf-transform/core';
import { DRACO, MESHOPT } from './gltf.ts';
import { LIVERY } from './livery-extension.ts';

type Declaring = Pick<GLTF.IGLTF, 'extensionsUsed' | 'extensionsRequired'>;

export const INSTANCING = 'EXT_mesh_gpu_instancing';
export const VARIANTS = 'KHR_materials_variants';
export const POINTER = 'KHR_animation_pointer';
export const QUANTISATION = 'KHR_mesh_quantization';
export const LOD = 'MSFT_lod';
export const VISIBILITY = 'KHR_node_visibility';
export const GLOSSY = 'KHR_materials_pbrSpecularGlossiness';
export const EMISSIVE_STRENGTH = 'KHR_materials_emissive_strength';
export const LIGHTS = 'KHR_lights_punctual';
/** The extensions of a material whose fields Khronos names by their kind. */
export const FINISHES =
  'anisotropy clearcoat diffuse_transmission dispersion emissive_strength ior iridescence sheen specular transmission volume'
    .split(' ')
    .map((name) => `KHR_materials_${name}`);

const READ = [DRACO, ...MESHOPT, INSTANCING, QUANTISATION, LIGHTS, VISIBILITY, 'FB_ngon_encoding', LOD, LIVERY];
/** Materials and clips answer for their own, and the rest change no triangle. */
const HARMLESS = /^KHR_(animation_pointer|xmp|node_)|^\w+?_(materials?|textures?|techniques?|lights?)_/;
/** Each of these names no texture, image, accessor or view, or does so where `references.ts` looks. */
const TRACEABLE = /^KHR_(animation_pointer|xmp|node_|materials_|texture_)|^EXT_texture_(webp|avif)$|^MSFT_texture_dds$/;

export const onlyGlbKeeps = (what: string): string => `${what} is not drawn, and only a GLB keeps it`;

const declaredIn = ({ extensionsUsed = [], extensionsRequired = [] }: Declaring): string[] => [
  ...new Set([...extensionsRequired, ...extensionsUsed]),
];
const isNeeded = (name: string): boolean => !READ.includes(name) && !HARMLESS.test(name);

export function whatOnlyGlbKeeps(json: GLTF.IGLTF): string[] {
  const names = declaredIn(json).filter(
    (name) =>
      isNeeded(name) ||
      /_techniques?_|_lights?_(?!punctual)/.test(name) ||
      (name.includes('variants') && name !== VARIANTS),
  );
  return names.map((name) => onlyGlbKeeps(`the extension ${name}`));
}

export function whyNotDrawn({ extensionsRequired = [] }: GLTF.IGLTF): string | undefined {
  const name = extensionsRequired.find(isNeeded);
  return name && `it needs ${name}, which Drydock can only pass on to a GLB unchanged`;
}

/** They may name any entry of any list by its number, so no entry may move. */
export function foreignExtensionsOf(json: Declaring): string[] {
  return declaredIn(json).filter((name) => !READ.includes(name) && !TRACEABLE.test(name));
}

/** Undefined takes it away. glTF allows no empty set of extensions. */
export function setExtension(owner: Pick<GLTF.IProperty, 'extensions'>, name: string, body: object | undefined): void {
  const extensions = { ...owner.extensions, [name]: body };
  if (!body) delete extensions[name];
  owner.extensions = Object.keys(extensions).length > 0 ? extensions : undefined;
}
