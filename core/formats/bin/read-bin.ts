import CRC32 from 'crc-32';
import { countOf, InputError } from '../../diagnostic.ts';
import { asSigned, firstOutOfRange } from '../../geometry/attribute.ts';
import { allFinite } from '../../geometry/finite.ts';
import { STILL } from '../../geometry/morphs.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { mapVertexArrays, MOST_UV_SETS, NO_TRIANGLES, type Model } from '../../model/model.ts';
import { checksumOf } from './checksum.ts';
import { hasMagic, HEADER, MAGIC, VERSIONS } from './layout.ts';
import { damaged } from './sections.ts';
import { viewBin } from './view-bin.ts';

/** Reads a Drydock `.bin`, trusting nothing in it. */
export function readBin(file: Uint8Array): Model {
  checkHeader(file);
  const model = viewBin(file);
  checkMesh(model);
  checkStructure(model);
  return withMorphForEachWeight(model);
}

function checkHeader(file: Uint8Array): void {
  if (file.length < HEADER.end && file.subarray(0, MAGIC.length).every((byte, at) => byte === MAGIC[at])) {
    throw new InputError('the file is cut short: it ends inside its header');
  }
  if (!hasMagic(file)) {
    throw new InputError(
      'this is not a Drydock .bin: it does not start with DRYDOCK. It may be a glTF buffer, or the .bin of another program',
    );
  }
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const version = view.getUint32(HEADER.version, true);
  const size = view.getUint32(HEADER.fileSize, true);
  if (version < VERSIONS.first || version > VERSIONS.sparseMorphs) {
    throw new InputError(`this .bin has format version ${version}, and this Drydock reads versions 1 and 2`);
  }
  if (file.length < size) throw new InputError(`the file is cut short: it has ${file.length} of its ${size} bytes`);
  if (file.length > size) throw damaged(`it goes on for ${countOf(file.length - size, 'byte')} past its end`);
  if (checksumOf(file, CRC32.buf) !== view.getUint32(HEADER.checksum, true))
    throw damaged('its checksum does not match');
}

function checkMesh({ mesh, joints = [], loose }: Model): void {
  const { positions, uvSets, skin, indices } = mesh;
  const vertexCount = positions.length / 3;
  if (indices.length === 0 && !loose) throw new InputError(NO_TRIANGLES);
  enforceLimit(LIMITS.triangles, indices.length / 3);
  if (uvSets.length > MOST_UV_SETS) throw damaged(`it has more than ${MOST_UV_SETS} UV sets`);

  mapVertexArrays(mesh, (values, size) => {
    if (values.length !== size * vertexCount) throw damaged('its vertex arrays differ in length');
    if (!allFinite(values)) throw damaged('a vertex holds a value that is not a number');
    return values;
  });
  if (skin?.joints.some((joint) => joint >= joints.length)) throw damaged('a vertex follows a joint that is not there');
  const stray = firstOutOfRange(asSigned(indices), vertexCount);
  if (stray >= 0) throw damaged(`vertex ${indices[stray]} is out of range`);
}

function checkStructure({ mesh, parts, nodes, materials, copies }: Model): void {
  if (copies) throw damaged('it has copies, which no written file has');
  let triangles = 0;
  for (const part of parts) {
    if (!nodes[part.node] || !materials[part.material])
      throw damaged('a part names a node or material that is not there');
    if (part.firstTriangle !== triangles || part.triangleCount < 1)
      throw damaged('its parts do not follow one another');
    triangles += part.triangleCount;
  }
  if (3 * triangles !== mesh.indices.length) throw damaged('its parts do not cover its triangles');
  if (nodes.some(({ parent }, index) => parent < -1 || parent >= index))
    throw damaged('a node comes before its parent');
}

/** A node keeps the weights of a surface that had no usable triangle. They get morphs that move nothing. */
function withMorphForEachWeight(model: Model): Model {
  const { mesh, nodes } = model;
  const morphs = mesh.morphs ?? [];
  const missing = nodes.reduce((most, { morphWeights = [] }) => Math.max(most, morphWeights.length), 0) - morphs.length;
  if (missing <= 0) return model;
  return { ...model, mesh: { ...mesh, morphs: [...morphs, ...Array.from({ length: missing }, () => STILL)] } };
}
