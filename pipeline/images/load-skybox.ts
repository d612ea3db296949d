import { InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { toImage } from '../../core/images/half.ts';
import { isHalfImage, type Bitmap } from '../../core/images/image.ts';
import { isPanorama, panoramaToCube } from '../../core/images/panorama.ts';
import { findSkyboxFaces } from '../../core/maps/skybox.ts';
import { loadTexture } from './load-image.ts';

export interface LoadedSkybox {
  side: number;
  isHalfFloat: boolean;
  /** The RGBA faces +X, -X, +Y, -Y, +Z and -Z, one after another. */
  bytes: Uint8Array;
  /** The files that they came from. */
  paths: string[];
}

/** `path` is a cube map, a panorama, or any one face of a set. Its content decides, as `sunset_2.hdr` may be any. */
export async function loadSkybox(path: string, files: FileSource): Promise<LoadedSkybox> {
  const { faces } = await loadTexture({ path }, files);
  if (faces.length === 6) return joinFaces(faces, [path], path);
  if (isPanorama(faces[0])) return joinFaces(panoramaToCube(faces[0]), [path], path);
  const paths = findSkyboxFaces(path, files);
  const set = paths.map(async (each) => (each === path ? faces : (await loadTexture({ path: each }, files)).faces)[0]);
  return joinFaces(await Promise.all(set), paths, path);
}

function joinFaces(faces: Bitmap[], paths: string[], file: string): LoadedSkybox {
  const side = faces[0].width;
  if (faces.some(({ width, height }) => width !== side || height !== side)) {
    throw new InputError('the six faces of a skybox must be squares of one size', { file });
  }
  const isHalfFloat = faces.every(isHalfImage);
  const pixels = new (isHalfFloat ? Uint16Array : Uint8Array)(6 * 4 * side * side);
  for (const [index, face] of faces.entries()) {
    pixels.set((isHalfFloat ? face : toImage(face)).pixels, index * face.pixels.length);
  }
  return { side, isHalfFloat, bytes: new Uint8Array(pixels.buffer), paths };
}
