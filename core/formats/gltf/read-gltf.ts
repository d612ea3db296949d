import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../diagnostic.ts';
import { hasKnownCause } from '../../installation-error.ts';
import { NONE } from '../../model/distinct-names.ts';
import type { Material } from '../../model/material.ts';
import { NO_TRIANGLES } from '../../model/model.ts';
import type { ReadContext } from '../reader.ts';
import { sceneReader } from '../scene-reader.ts';
import { checkGltf } from './check-gltf.ts';
import { openContainer, readBuffers, type Container } from './container.ts';
import { whatOnlyGlbKeeps, whyNotDrawn } from './extensions.ts';
import { DRACO, Gltf, MESHOPT } from './gltf.ts';
import { showLevel } from './levels.ts';
import { liveryOf } from './livery-extension.ts';
import { readMaterials } from './materials.ts';
import { readScene, type GltfScene } from './nodes.ts';
import { findOtherImages } from './textures.ts';
import { materialUsersOf, variantMappingsOf, variantNamesOf } from './variants.ts';

/** The main scene of a glTF, with the whole file, of which a GLB keeps the rest too. */
export interface GltfAsset extends GltfScene {
  gltf: Gltf;
  /** Those that the flat model will have, known without making it. */
  shownMaterials: Material[];
  variants: string[];
  /** The number of the one that its surfaces are in, or -1. */
  variant: number;
  /** Those that are on show only in another variant, or in none. */
  spareMaterials: Material[];
  /** What the picture and a `.bin` lack. */
  omissions: string[];
  /** It was glTF 1, so the rules of glTF 2 never bound it. */
  isUpgraded?: boolean;
  /** Why there can be neither of those. */
  refusal?: string;
}

export const readGltf = sceneReader(async (bytes, context) => {
  const { json: stored, ...rest } = openContainer(bytes, context.file);
  // Only glTF 1 may leave its version out.
  const version = JSON.stringify(stored.asset?.version ?? (Array.isArray(stored.meshes) ? 2 : 1)).replaceAll('"', '');
  if (!/^[12]\b/.test(version))
    throw new InputError(`its glTF version is ${version.slice(0, 24)}, and Drydock reads 1 and 2`);
  const isVersion1 = version.startsWith('1');
  try {
    const json = isVersion1 ? (await import('./version-1.ts')).upgradeVersion1(stored, context.warn) : stored;
    return { ...(await readVersion2({ json, ...rest }, context)), isUpgraded: isVersion1 };
  } catch (error) {
    if (hasKnownCause(error)) throw error;
    throw (await import('./find-fault.ts')).findFault(stored, isVersion1) ?? blameCompression(stored) ?? error;
  }
});

async function readVersion2(container: Container, context: ReadContext): Promise<GltfAsset> {
  const { json } = container;
  const buffers = readBuffers(container, context);
  checkGltf(json, buffers);
  if (context.level) showLevel(json, context.level);
  if (context.separatesMeshes) (await import('./separate-meshes.ts')).separateMeshes(json);
  const gltf = new Gltf(json, buffers, container.longIntegers);
  if (json.bufferViews?.some(({ extensions }) => extensions)) await (await import('./meshopt.ts')).unpackMeshopt(gltf);
  if (gltf.primitives.some(({ extensions }) => extensions?.[DRACO]))
    await (await import('./draco.ts')).unpackDraco(gltf);

  if (json.materials?.some((material) => liveryOf(material) !== undefined))
    (await import('./livery/unpaint.ts')).unpaint(gltf, context);

  const omissions = new Set(whatOnlyGlbKeeps(json));
  const omit = (message: string): void => void omissions.add(message);
  const variants = variantNamesOf(json);
  const variant = variants.indexOf(context.variant ?? NONE);
  const scene = readScene(gltf, readMaterials(gltf, omit), variant, omit);
  if (!gltf.primitives.some(({ attributes }) => 'POSITION' in attributes)) throw new InputError(NO_TRIANGLES);
  const shownMaterials = materialsShownIn(scene);
  const spareMaterials = variants.length > 0 ? materialsVariedIn(gltf, scene, shownMaterials) : [];
  findOtherImages(json, shownMaterials, context);
  return {
    ...scene,
    gltf,
    variants,
    variant,
    shownMaterials,
    spareMaterials,
    omissions: [...omissions],
    refusal: whyNotDrawn(json),
  };
}

function materialsShownIn({ nodes, materials }: GltfScene): Material[] {
  const meshes = [...new Set(nodes.flatMap(({ mesh }) => mesh ?? []))];
  const used = new Set(
    meshes.flatMap(({ surfaces, loose = [] }) => [...surfaces, ...loose].map(({ material }) => material)),
  );
  return materials.filter((_, index) => used.has(index));
}

function materialsVariedIn({ primitives }: Gltf, { materials }: GltfScene, shown: Material[]): Material[] {
  const users = primitives.filter((primitive) => variantMappingsOf(primitive).length > 0).flatMap(materialUsersOf);
  const [varied, taken] = [new Set(users.map(({ material }) => material)), new Set(shown)];
  return materials.filter((material, index) => varied.has(index) && !taken.has(material));
}

function blameCompression({ extensionsUsed = [] }: GLTF.IGLTF): InputError | undefined {
  const used = extensionsUsed.find((name) => name === DRACO || MESHOPT.includes(name));
  return used === undefined ? undefined : new InputError(`its geometry, packed with ${used}, is damaged`);
}
