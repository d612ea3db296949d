export interface FileType {
  extension: string;
  description: string;
  mimeType: string;
}

/**
 * The files that the desktop app offers to open. Extensions that mostly mean something else, such as .bin, .lua and
 * .xml, are left alone.
 */
export const FILE_TYPES: FileType[] = [
  { extension: 'ase', description: '3ds Max ASCII scene', mimeType: 'model/x-ase' },
  { extension: 'obj', description: 'OBJ model', mimeType: 'model/obj' },
  { extension: 'gltf', description: 'glTF model', mimeType: 'model/gltf+json' },
  { extension: 'glb', description: 'Binary glTF model', mimeType: 'model/gltf-binary' },
  { extension: 'fbx', description: 'FBX model', mimeType: 'model/x-fbx' },
  { extension: 'dae', description: 'Collada model', mimeType: 'model/vnd.collada+xml' },
  { extension: '3ds', description: '3D Studio model', mimeType: 'image/x-3ds' },
  { extension: 'stl', description: 'STL model', mimeType: 'model/stl' },
  { extension: 'ply', description: 'PLY model', mimeType: 'model/x-ply' },
  { extension: 'mesh', description: 'Game mesh', mimeType: 'model/x-mesh' },
  { extension: 'bmesh', description: 'Binary game mesh', mimeType: 'model/x-bmesh' },
];
