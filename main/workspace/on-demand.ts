import { isDeepStrictEqual } from 'node:util';
import { toDiagnostic } from '../../core/diagnostic.ts';
import { withOcclusion } from '../../core/maps/with-occlusion.ts';
import { mapsOf } from '../../core/model/material.ts';
import type { SceneMaterial, WorkspaceState } from '../../core/protocol.ts';
import { withHandle } from './image-cache.ts';
import type { Stage } from './stage.ts';
import type { TaskPool } from './task-pool.ts';

type Field = 'packed' | 'junctions';

interface Recipe<Name extends Field, Inputs> {
  field: Name;
  /** Nothing, while no setting asks for it. */
  inputsOf: (state: WorkspaceState) => Inputs | false | undefined;
  make: (inputs: Inputs) => Promise<{ value: WorkspaceState[Name]; blobs: [string, Uint8Array][] }>;
}

/** Keeps the parts of the state that only some views need. Returns what waits for those that are under way. */
export function makeOnDemand(stage: Stage, pool: TaskPool): () => Promise<unknown> {
  const bytesOf = (key: string): Uint8Array => stage.store.blob(key) ?? new Uint8Array();
  const junctions = keep(stage, {
    field: 'junctions',
    inputsOf: ({ settings, scene }) => settings.markJunctions && scene?.geometry,
    async make(geometry: string) {
      const { bytes } = await pool.run('findJunctions', bytesOf(geometry));
      const key = `junctions-${geometry}`;
      return { value: { key, count: bytes.length / 12 }, blobs: [[key, bytes]] };
    },
  });
  const packed = keep(stage, {
    field: 'packed',
    inputsOf: ({ settings, scene, occlusion }) =>
      settings.view === 'optimized' && scene && withOcclusion(scene.materials, occlusion),
    async make(materials: SceneMaterial[]) {
      const keys = materials.flatMap(mapsOf).flatMap(([, map]) => map.image?.key ?? []);
      const { images, maps, ...saving } = await pool.run('packMaps', {
        materials,
        pixels: new Map(keys.map((key) => [key, bytesOf(key)])),
      });
      const sheets = images.map(({ width, height, pixels: bytes }) =>
        withHandle({ width, height, bytes, channels: 4, hasAlpha: true }),
      );
      const repacked = materials.map((material, at): SceneMaterial => {
        const entries = mapsOf(material).map(([slot, map]) => {
          const place = maps[at][slot];
          return [slot, place ? { ...map, image: sheets[place.image].handle, swizzle: place.swizzle } : map];
        });
        return { ...material, maps: Object.fromEntries(entries) };
      });
      return {
        value: { ...saving, materials: repacked },
        blobs: sheets.map(({ handle, bytes }) => [handle.key, bytes]),
      };
    },
  });
  return () => Promise.all([junctions(), packed()]);
}

function keep<Name extends Field, Inputs>(
  stage: Stage,
  { field, inputsOf, make }: Recipe<Name, Inputs>,
): () => Promise<void> {
  const { store } = stage;
  let current: { inputs: Inputs; value?: WorkspaceState[Name] } | undefined;
  let work = Promise.resolve();

  async function refresh(job: NonNullable<typeof current>): Promise<void> {
    if (job !== current) return;
    const { value, blobs } = await make(job.inputs);
    if (job !== current) return;
    job.value = value;
    store.offer(field, blobs);
    store.update({ revision: store.state.revision + 1 });
  }

  store.derive((state) => {
    const inputs = inputsOf(state) || undefined;
    if (!isDeepStrictEqual(inputs, current?.inputs)) {
      const job = (current = inputs && { inputs });
      store.offer(field, []);
      if (job)
        work = work
          .then(() => refresh(job))
          .catch((error: unknown) => stage.report([toDiagnostic(error, state.scene?.path ?? '')]));
    }
    return { [field]: current?.value };
  });
  return () => work;
}
