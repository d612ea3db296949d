import type { FileSource } from '../../../core/files/file-source.ts';
import { basename } from '../../../core/files/paths.ts';
import { flatnessOf } from '../../../core/geometry/flatness.ts';
import { imageFormatOf } from '../../../core/images/formats.ts';
import { hasAlpha } from '../../../core/images/image.ts';
import { withMaps } from '../../../core/images/mirror.ts';
import { imageStem } from '../../../core/maps/names.ts';
import { finishUnder, useOf } from '../../../core/maps/slot-uses.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import { needsMoving } from '../../../core/model/layers.ts';
import {
  bumpScaleOf,
  mapsOf,
  withEachMap,
  type MapRef,
  type Material,
  type Slot,
} from '../../../core/model/material.ts';
import type { Model } from '../../../core/model/model.ts';
import { indicesOf } from '../../../core/model/parts.ts';
import { hasIntactMark } from '../../files/marks.ts';
import { bytesOf } from '../../images/load-image.ts';
import { markImage } from '../../textures/mark-image.ts';
import type { SourceMap } from '../../textures/map-decoder.ts';
import { shrinkMaps, type Report } from '../../textures/shrink-maps.ts';
import { shrunkMapName, type ExportRequest } from '../export-request.ts';
import { MapImages } from '../map-images.ts';

export interface ShrunkMaps {
  /** Each map that changed has its new image embedded. */
  materials: Material[];
  /** Those that go beside the `.bin`, with their marks. Their maps have the names that they get there. */
  beside: Uint8Array[];
}

/** `madeHere` are the embedded images that would have gone beside the `.bin`. Any other stays inside. */
export async function shrinkBinMaps(
  materials: Material[],
  madeHere: Set<Uint8Array>,
  { model, output, settings }: ExportRequest,
  files: FileSource,
  report: Report,
): Promise<ShrunkMaps> {
  const images = new MapImages(files);
  /** An engine can turn heights into normals, or move channels, only in the image as it was. */
  async function plainFormOf(slot: Slot, map: MapRef): Promise<MapRef> {
    const isWorkedOn =
      bumpScaleOf(slot, map) === undefined
        ? settings.textures === 'ktx2' && needsMoving(slot, map)
        : (await images.decode(slot, map)).isConverted;
    return isWorkedOn ? images.asPng(slot, map) : map;
  }

  const sources = new Map<unknown, SourceMap>();
  const plans = new Map<MapRef, { plain: MapRef; source: SourceMap }>();
  for (const material of materials) {
    for (const [slot, map] of mapsOf(material)) {
      if (map.found === null) continue;
      const plain = await plainFormOf(slot, map);
      const read = (): Uint8Array => bytesOf(images.requestFor(slot, plain), files);
      const name = plain.embedded ? plain.asked : basename(plain.found ?? '');
      const source = getOrInsert(sources, plain.embedded ?? plain.found, () => ({
        name,
        read,
        uses: [],
        surfaces: [],
      }));
      const readsAlpha = slot === 'opacity' && map.swizzle === 'rgba' && hasAlpha(await images.decode(slot, map));
      source.uses.push(useOf(material, slot, plain, readsAlpha));
      plans.set(map, { plain, source });
    }
  }

  for (const [index, material] of materials.entries()) {
    for (const [slot, map] of mapsOf(material)) {
      const finish = finishUnder(material, slot);
      if (!finish) continue;
      const surface = { ...finish, flatness: flatnessUnder(model, index) };
      plans.get(map)?.source.surfaces.push(withMaps(surface, (other) => plans.get(other)?.source));
    }
  }

  const changed = await shrinkMaps([...sources.values()], settings, report);
  const beside = new Map<Uint8Array, { asked: string; embedded: Uint8Array }>();
  const shrunk = new Map<MapRef, MapRef>();
  for (const [map, { plain, source }] of plans) {
    const bytes = changed.get(source);
    if (!bytes) continue;
    const extension = imageFormatOf(bytes)?.extensions[0] ?? '';
    const staysInside = settings.embed || (map.embedded !== undefined && !madeHere.has(map.embedded));
    if (!staysInside && !beside.has(bytes)) {
      const embedded = hasIntactMark(bytes) ? bytes : await markImage('image', bytes);
      beside.set(bytes, { asked: shrunkMapName(output, beside.size, extension), embedded });
    }
    const place = staysInside
      ? { asked: `${imageStem(source.name)}.${extension}`, embedded: bytes }
      : beside.get(bytes);
    shrunk.set(map, { ...plain, ...place });
  }
  return {
    materials: materials.map((material) => withEachMap(material, (map) => shrunk.get(map) ?? map)),
    beside: [...beside.values()].map(({ embedded }) => embedded),
  };
}

/** That of the flattest part that has this material. */
function flatnessUnder({ mesh, parts }: Model, material: number): number {
  let most = 0;
  for (const part of parts)
    if (part.material === material && most < 1)
      most = Math.max(most, flatnessOf(mesh.positions, mesh.normals, indicesOf(mesh.indices, part)));
  return most;
}
