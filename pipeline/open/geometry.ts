import { crc32 } from 'node:zlib';
import { HEADER } from '../../core/formats/bin/layout.ts';
import { writeBinWithCopies } from '../../core/formats/bin/write-bin.ts';
import type { Model } from '../../core/model/model.ts';

export interface Geometry {
  /** A `.bin` with no maps. */
  bytes: Uint8Array;
  /** By content, so a save that changes no vertex is not sent to the GPU again, and leaves a bake valid. */
  geometry: string;
}

export function geometryOf(model: Model): Geometry {
  const bytes = writeBinWithCopies(
    { ...model, materials: model.materials.map((each) => ({ ...each, maps: {} })) },
    crc32,
  );
  return { bytes, geometry: `model-${new DataView(bytes.buffer).getUint32(HEADER.checksum, true)}-${bytes.length}` };
}
