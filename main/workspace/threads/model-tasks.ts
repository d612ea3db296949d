import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { Companion } from '../../../core/formats/companions.ts';
import { summarise, type ModelSummary } from '../../../core/checks/summary.ts';
import type { Loading } from '../../../core/protocol.ts';
import { geometryOf, type Geometry } from '../../../pipeline/open/geometry.ts';
import { meshBytesOf } from '../../../pipeline/open/mesh-bytes.ts';
import {
  ensureTangents,
  openModel,
  searchAgain,
  type ModelRequest,
  type Search,
  type Wants,
} from '../../../pipeline/open/open-model.ts';
import type { TaskControl } from '../../../pipeline/threads/serve-tasks.ts';
import { attempt, type Outcome } from './task.ts';

export type ModelTask = ModelRequest & { needsTangents: boolean };

export interface MapSearch extends Search {
  /** When this changes, the model has to be read again: its tangents or its material library would differ. */
  signature: string;
}

export interface ModelData extends Geometry {
  format: string;
  summary: ModelSummary;
  meshBytes: number;
  diagnostics: Diagnostic[];
  wants: Wants;
  search: Outcome<MapSearch>;
}

export type ModelReading = Outcome<ModelData> & { companions: Companion[] };

export async function loadModel(request: ModelTask, { tell }: TaskControl<Loading['step']>): Promise<ModelReading> {
  const companions: Companion[] = [];
  const outcome = await attempt(request.path, async (files): Promise<ModelData> => {
    const opened = await openModel(request, files, companions);
    const { format, wants, search } = opened;
    tell('Preparing');
    const model = await ensureTangents(opened, request.needsTangents);
    return {
      ...geometryOf(model),
      format,
      summary: summarise(model, opened.variants),
      meshBytes: meshBytesOf({ ...opened, model }),
      diagnostics: opened.diagnostics.filter((each) => !search.diagnostics.includes(each)),
      wants,
      search: { value: signed(search, request, wants), dependencies: files.dependencies },
    };
  });
  if (!outcome.value) return { ...outcome, companions };
  // The folders searched are left to `findMaps`, or saving a map beside a large model would read the model again.
  const read = [request.path, ...companions.map(({ found }) => found)];
  return {
    ...outcome,
    companions,
    dependencies: new Map([...outcome.dependencies].filter(([path]) => read.includes(path))),
  };
}

export function findMaps({ request, wants }: { request: ModelRequest; wants: Wants }): Promise<Outcome<MapSearch>> {
  return attempt(request.path, (files) => signed(searchAgain(request, wants, files), request, wants));
}

function signed(search: Search, { choices }: ModelRequest, { companions }: Wants): MapSearch {
  const signature = JSON.stringify([
    search.materials.map(({ maps: { normal } }) => normal && [normal.uv, normal.transform]),
    search.found.slice(0, companions.length),
    search.tiled,
    choices.some((choice) => choice.slot === 'ao'),
  ]);
  return { ...search, signature };
}
