import { crc32 } from 'node:zlib';
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { writeBin } from '../../../core/formats/bin/write-bin.ts';
import type { Companion } from '../../../core/formats/companions.ts';
import type { DeclaredMaps } from '../../../core/maps/find-maps.ts';
import { createMapRef } from '../../../core/model/material.ts';
import { summarise, type ModelSummary } from '../../../core/model/summary.ts';
import type { Loading } from '../../../core/protocol.ts';
import {
  declareMaps,
  ensureTangents,
  locateCompanions,
  locateMaps,
  readSource,
  type FoundMaps,
  type ModelRequest,
} from '../../../pipeline/open/open-model.ts';
import { attempt, type Outcome, type TaskControl } from './task.ts';

/** What it takes to look for a model's maps again. */
export interface MapSource {
  declared: DeclaredMaps;
  companions: Companion[];
}

export interface MapSearch extends FoundMaps {
  /** When this changes, the model has to be read again: its tangents or its material library would differ. */
  signature: string;
}

export interface ModelData extends MapSource {
  /** A `.bin` with no maps. */
  bytes: Uint8Array;
  format: string;
  summary: ModelSummary;
  diagnostics: Diagnostic[];
  maps: Outcome<MapSearch>;
}

export type ModelReading = Outcome<ModelData> & { companions: Companion[] };

export async function loadModel(
  request: ModelRequest & { needsTangents?: boolean },
  { tell }: TaskControl<Loading['step']>,
): Promise<ModelReading> {
  const companions: Companion[] = [];
  const outcome = await attempt(request.path, async (files): Promise<ModelData> => {
    const source = await readSource(request, files, companions);
    const mapSource = { declared: await declareMaps(request, source), companions };
    const maps = await findMaps({ request, source: mapSource });
    const materials = maps.value?.materials ?? source.model.materials;
    const bumped = materials.map((each) => ({ ...each, maps: { normal: createMapRef(''), ...each.maps } }));
    tell('Preparing');
    const model = await ensureTangents(
      { ...source.model, materials: request.needsTangents ? bumped : materials },
      source.isFinished,
    );
    const bytes = writeBin({ ...model, materials: materials.map((material) => ({ ...material, maps: {} })) }, crc32);
    return {
      ...mapSource,
      format: source.format,
      bytes,
      summary: summarise(model),
      diagnostics: source.diagnostics,
      maps,
    };
  });
  // The folders searched are left to `findMaps`, or saving a map beside a large model would read the model again.
  const read = [request.path, ...(outcome.value?.companions.map(({ found }) => found) ?? outcome.dependencies.keys())];
  return {
    ...outcome,
    companions,
    dependencies: new Map([...outcome.dependencies].filter(([path]) => read.includes(path))),
  };
}

export function findMaps({
  request,
  source,
}: {
  request: ModelRequest;
  source: MapSource;
}): Promise<Outcome<MapSearch>> {
  return attempt(request.path, (files) => {
    const found = locateMaps(request, source.declared, files);
    const signature = JSON.stringify([
      found.materials.map(({ maps: { normal } }) => normal && [normal.uv, normal.transform]),
      locateCompanions(request, source.companions, files),
      request.choices.some((choice) => choice.slot === 'ao'),
    ]);
    return { ...found, signature };
  });
}
