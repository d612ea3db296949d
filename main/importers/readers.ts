import type { ModelReaders } from '../../core/formats/model-formats.ts';

/** Loaded on demand, so that a command pays only for the format in hand. */
export const READERS: ModelReaders = {
  ase: async () => (await import('../../core/formats/ase/read-ase.ts')).readAse,
  obj: async () => (await import('../../core/formats/obj/read-obj.ts')).readObj,
  bin: async () => (await import('../../core/formats/bin/read-bin.ts')).readBin,
  gltf: async () => (await import('./gltf/read-gltf.ts')).readGltf,
  glb: async () => (await import('./gltf/read-gltf.ts')).readGltf,
  mesh: async () => (await import('../../core/formats/ogre/read-ogre.ts')).readOgre,
  'mesh.xml': async () => (await import('../../core/formats/ogre/read-ogre.ts')).readOgre,
  fbx: async () => (await import('./fbx/read-fbx.ts')).readFbx,
  dae: async () => (await import('./collada/read-collada.ts')).readCollada,
  '3ds': async () => (await import('./3ds/read-3ds.ts')).read3ds,
  stl: async () => (await import('./stl/read-stl.ts')).readStl,
  ply: async () => (await import('./ply/read-ply.ts')).readPly,
  lua: async () => (await import('../../core/formats/lua-mesh/read-lua-mesh.ts')).readLuaMesh,
  bmesh: async () => (await import('../../core/formats/lua-mesh/read-binary-mesh.ts')).readBinaryCourseMesh,
};
