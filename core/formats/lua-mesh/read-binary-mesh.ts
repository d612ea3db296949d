import { InputError } from '../../diagnostic.ts';
import { sceneReader } from '../scene-reader.ts';
import { fittingLayouts, floatsOf, indicesOf, STRIDES } from './binary-layouts.ts';
import { assetOfPlainMesh, type PlainMesh } from './plain-mesh.ts';

/** A mesh as EAE6320's builders write it: two counts and two arrays, with no header. */
export const readBinaryMesh = sceneReader((bytes, { file }) => {
  const layouts = fittingLayouts(bytes);
  if (layouts.length !== 1) {
    const listed = layouts.map(({ description }) => description).join('; ');
    const cause = listed
      ? `more than one layout fits this binary mesh: ${listed}`
      : 'no known layout fits this binary mesh';
    throw new InputError(`${cause}. Open its Lua source`);
  }
  const [layout] = layouts;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const floats = (offset: number, size: number): Float32Array => floatsOf(view, layout, offset, size);
  const mesh: PlainMesh = { indices: indicesOf(view, layout), positions: floats(0, 3) };
  if (layout.stride === STRIDES.coloured) {
    mesh.colours = new Float32Array(4 * layout.vertexCount).map(
      (_, at) => bytes[layout.vertexStart + layout.stride * (at >> 2) + STRIDES.plain + (at & 3)] / 255,
    );
  }
  const surface = layout.stride === STRIDES.full && {
    uvs: floats(12, 2),
    normals: floats(20, 3),
    bitangents: floats(44, 3),
  };
  return assetOfPlainMesh({ ...mesh, ...surface }, file);
});
