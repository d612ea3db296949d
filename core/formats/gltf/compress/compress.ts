import type { GLTF } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { loadPart } from '../../../installation-error.ts';
import { elementBytesOf } from '../elements.ts';
import { foreignExtensionsOf } from '../extensions.ts';
import { DRACO, dracoMeshOf, packedRangeOf, type Gltf } from '../gltf.ts';
import { accessorReferences, type AccessorReference } from '../references.ts';
import { compressClips } from './clips.ts';
import { exactColumn } from './column.ts';
import { compressMeshes } from './meshes.ts';
import { packInPlace } from './pack-in-place.ts';
import { Packer } from './packer.ts';

/** A file that is compressed already is done again only if more than this share of it is plain data. */
const PLAIN_SHARE = 0.1;

/** It must have settled before `compressGeometry` starts. */
export const loadEncoder = (): Promise<void> => loadPart(() => MeshoptEncoder.ready);

/**
 * Packs meshes, skins, instances and clips with meshopt. It yields between pieces of work, so that images can be seen to
 * meanwhile. At the end it gives what the user should know, as whole sentences.
 */
export function* compressGeometry(gltf: Gltf): Generator<void, string[]> {
  const hasDraco = gltf.primitives.some(({ extensions }) => extensions?.[DRACO]);
  const notes = hasDraco ? ['The meshes that Draco compressed stay so, which is smaller than meshopt.'] : [];
  if (isCompressed(gltf)) return notes;

  const foreign = foreignExtensionsOf(gltf.json);
  if (foreign.length > 0) {
    packInPlace(gltf);
    notes.push(
      `The geometry is packed without rounding or reordering, which saves less, because ${foreign.join(' and ')} may depend on it.`,
    );
  } else yield* repack(gltf);
  return notes;
}

const isDracos = (reference: AccessorReference): boolean =>
  'primitive' in reference && reference.primitive.extensions?.[DRACO] !== undefined;

/** Rounding twice would lose more, and gain nothing. */
function isCompressed(gltf: Gltf): boolean {
  const { bufferViews = [] } = gltf.json;
  const dracoViews = gltf.primitives
    .flatMap((each) => dracoMeshOf(each) ?? [])
    .map((mesh) => gltf.view(mesh.bufferView));
  const views = new Set([...bufferViews.filter(packedRangeOf), ...dracoViews]);
  const packedBytes = [...views].reduce((sum, view) => sum + (gltf.stored.get(view)?.length ?? 0), 0);
  if (packedBytes === 0) return false;
  const references = accessorReferences(gltf.json).filter((reference) => !isDracos(reference));
  const accessors = new Set(references.map(({ owner, key }) => gltf.accessor(owner[key])));
  const isDense = (accessor: GLTF.IAccessor): boolean =>
    accessor.bufferView === undefined ? gltf.unstored.has(accessor) : gltf.isPlain(accessor);
  const plainBytes = [...accessors].filter(isDense).reduce((sum, each) => sum + each.count * elementBytesOf(each), 0);
  return plainBytes <= PLAIN_SHARE * packedBytes;
}

function* repack(gltf: Gltf): Generator<void> {
  const [packer, oldCount] = [new Packer(gltf), gltf.json.accessors?.length ?? 0];
  // Clips go by the bounds that the meshes had.
  yield* compressClips(gltf, packer);
  yield* compressMeshes(gltf, packer);
  // The rest is kept exactly. Rounded instances would not meet their neighbours.
  for (const reference of accessorReferences(gltf.json)) {
    const { owner, key, use } = reference;
    const accessor = gltf.accessor(owner[key]);
    if (owner[key] >= oldCount || 'primitive' in reference || elementBytesOf(accessor) % 4 !== 0) continue;
    owner[key] = packer.addData(use, exactColumn(gltf.valuesOf(accessor), accessor), accessor);
  }
  yield* packer.finish();
}
