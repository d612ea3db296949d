import { crc32 } from 'node:zlib';
import type { FileSource } from '../../core/files/file-source.ts';
import { basename, dirname, isInside, join, relative } from '../../core/files/paths.ts';
import { isPlainMap } from '../../core/formats/bin/plain-maps.ts';
import { leftOutOfBin, writeBin } from '../../core/formats/bin/write-bin.ts';
import { searchBases } from '../../core/maps/file-search.ts';
import { mapsOf, type MapRef, type Material } from '../../core/model/material.ts';
import { changesTextures } from '../../core/recipe/texture-settings.ts';
import { wantedLevelsOf, wantsLevels } from '../../core/recipe/simplify-settings.ts';
import { withMark } from '../files/marks.ts';
import type { Report } from '../textures/shrink-maps.ts';
import { liveriesOf, type Exported, type ExportRequest } from './export-request.ts';
import { inputOf } from '../open/input.ts';

export async function exportBin(request: ExportRequest, files: FileSource): Promise<Exported> {
  const { model, output, settings, baked } = request;
  const { embed, flipGreen, optimizeTextures } = settings;
  const shrinks = changesTextures(settings);
  if (shrinks) await (await import('../textures/require-maps.ts')).requireMaps(model.materials, files);
  const arePlain = model.materials.flatMap(mapsOf).every(([slot, map]) => isPlainMap(slot, map));
  const report: Report = { warnings: new Set(), notes: [] };
  const made =
    flipGreen || optimizeTextures || !arePlain
      ? await (await import('./bin-maps.ts')).makeBinMaps(request, files, report)
      : { materials: model.materials, pngs: [] };
  const bakes = baked.map(({ png }) => png);
  const carried = model.materials.flatMap(mapsOf).flatMap(([, { isBaked, embedded }]) => (isBaked && embedded) || []);
  const pngs = new Set([...bakes, ...carried, ...made.pngs, ...(request.painted?.pngs.keys() ?? [])]);
  const shrunk = shrinks
    ? await (await import('./shrink/shrink-bin-maps.ts')).shrinkBinMaps(made.materials, pngs, request, files, report)
    : { materials: made.materials, beside: [] };
  const marked = new Set([...bakes, ...shrunk.beside]);
  const madeHere = new Set([...pngs, ...shrunk.beside]);
  const beside = new Map<string, Uint8Array>();
  const embedded = new Map<string | Uint8Array, Uint8Array>();
  const folder = request.meantFor ?? dirname(output);
  let bases: string[] | undefined;

  async function store(map: MapRef, found: string): Promise<MapRef> {
    if (map.embedded && madeHere.has(map.embedded) && !embed) {
      const image = marked.has(map.embedded) ? map.embedded : withMark('image', map.embedded);
      beside.set(join(dirname(output), map.asked), image);
      return { ...map, embedded: undefined };
    }
    const fleeting = inputOf(found).origin === 'copy';
    const reachable = (bases ??= searchBases(join(folder, basename(output)), files.home)).some((base) =>
      isInside(base, found),
    );
    if (reachable && !embed && !fleeting && !map.embedded) return { ...map, asked: relative(folder, found) };

    const key = map.embedded ?? found;
    const bytes =
      embedded.get(key) ??
      map.embedded ??
      (await (await import('../images/load-image.ts')).readImageFile({ path: found }, files));
    embedded.set(key, bytes);
    return { ...map, asked: map.embedded ? map.asked : basename(found), embedded: bytes };
  }

  const materials: Material[] = [];
  for (const material of shrunk.materials) {
    const maps: Material['maps'] = {};
    for (const [slot, map] of mapsOf(material)) maps[slot] = map.found ? await store(map, map.found) : map;
    materials.push({ ...material, maps });
  }

  const [warnings, notes] = [[...report.warnings, ...leftOutOfBin(model)], report.notes];
  const paint = materials.some(({ maps }) => maps.misc) ? liveriesOf(settings) : undefined;
  const bytes = writeBin({ ...model, materials, paint }, crc32);
  const { lower = [], levels } = wantsLevels(settings)
    ? await (await import('./bin-levels.ts')).binLevelsOf(model, output, wantedLevelsOf(settings))
    : {};
  for (const [file, level] of lower) beside.set(file, writeBin({ ...level, materials, paint }, crc32));
  return { bytes, beside, embeddedMaps: embedded.size, warnings, notes, levels };
}
