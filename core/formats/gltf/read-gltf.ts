import { Logger, WebIO, type Document, type GLTF } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { InputError } from '../../diagnostic.ts';
import type { ReadContext } from '../reader.ts';
import type { Asset, Warn } from '../../asset/asset.ts';
import { sceneReader } from '../scene-reader.ts';
import { checkGltf, MESHOPT } from './check-gltf.ts';
import { openContainer, readBuffers, type Container } from './container.ts';
import { readMaterials } from './materials.ts';
import { readScene } from './nodes.ts';
import { hasKnownCause, loadPart } from '../../installation-error.ts';

const DRACO = KHRDracoMeshCompression.EXTENSION_NAME;
const GEOMETRY_EXTENSIONS = [KHRDracoMeshCompression, EXTMeshoptCompression, EXTMeshGPUInstancing];
/** Quantisation needs no code of its own, materials answer for their extensions, and the rest change no triangle. */
const HARMLESS_EXTENSION =
  /^FB_ngon_encoding$|^KHR_(mesh_quantization|lights_|xmp)|^\w+?_(materials?|textures?|techniques?|lights?)_/;

export const readGltf = sceneReader(async (bytes, context) => {
  const { json: stored, body } = openContainer(bytes, context.file);
  // Only glTF 1 may leave its version out.
  const version = JSON.stringify(stored.asset?.version ?? (Array.isArray(stored.meshes) ? 2 : 1)).replaceAll('"', '');
  if (!/^[12]\b/.test(version))
    throw new InputError(`its glTF version is ${version.slice(0, 24)}, and Drydock reads 1 and 2`);
  const isVersion1 = version.startsWith('1');
  try {
    const json = isVersion1 ? (await import('./version-1.ts')).upgradeVersion1(stored, context.warn) : stored;
    return await readVersion2({ json, body }, context);
  } catch (error) {
    if (hasKnownCause(error)) throw error;
    throw (await import('./find-fault.ts')).findFault(stored, isVersion1) ?? blameCompression(stored) ?? error;
  }
});

async function readVersion2(container: Container, context: ReadContext): Promise<Asset> {
  const [{ json }, { warn }] = [container, context];
  checkExtensions(json, warn);
  const buffers = readBuffers(container, context);
  checkGltf(json, buffers);
  return readScene(json, await decode(json, buffers), readMaterials(json, buffers, warn), warn);
}

function blameCompression({ extensionsUsed = [] }: GLTF.IGLTF): InputError | undefined {
  const used = extensionsUsed.find((name) => name === DRACO || name === MESHOPT);
  return used === undefined ? undefined : new InputError(`its geometry, packed with ${used}, is damaged`);
}

function checkExtensions({ extensionsUsed = [], extensionsRequired = [] }: GLTF.IGLTF, warn: Warn): void {
  for (const name of new Set([...extensionsRequired, ...extensionsUsed])) {
    if (name.includes('_technique')) warn(`the shaders of ${name} are left out`);
    if (HARMLESS_EXTENSION.test(name) || GEOMETRY_EXTENSIONS.some((known) => known.EXTENSION_NAME === name)) continue;
    if (extensionsRequired.includes(name)) throw new InputError(`it needs ${name}, which Drydock does not read`);
    warn(`the extension ${name} is left out`);
  }
}

/** The library unpacks the geometry and the animation. It is given no images and no paths, so it opens nothing. */
async function decode(json: GLTF.IGLTF, buffers: Uint8Array[]): Promise<Document> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(GEOMETRY_EXTENSIONS);
  if (json.extensionsUsed?.includes(DRACO)) {
    const { default: draco } = await import('draco3dgltf');
    io.registerDependencies({ 'draco3d.decoder': await loadPart(() => draco.createDecoderModule()) });
  }
  if (json.extensionsUsed?.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await loadPart(() => MeshoptDecoder.ready);
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  return io.readJSON({
    json: {
      ...json,
      asset: { version: '2.0' },
      extensionsRequired: [],
      buffers: json.buffers?.map((buffer, index) => ({ ...buffer, uri: `${index}.bin` })),
      materials: json.materials?.map(() => ({})),
      nodes: json.nodes?.map(({ children: _, camera: _camera, ...node }) => node),
      scenes: [],
      scene: undefined,
      images: [],
      textures: [],
      cameras: [],
    },
    resources: Object.fromEntries(buffers.map((bytes, index) => [`${index}.bin`, bytes as Uint8Array<ArrayBuffer>])),
  });
}
