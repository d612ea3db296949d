import { isDeepStrictEqual } from 'node:util';
import { withBake, withPaint } from '../../../core/content.ts';
import { mapsOf } from '../../../core/model/material.ts';
import type { LoadedMaterial, WorkspaceState } from '../../../core/protocol.ts';
import { blobOf, withHandle } from './image-cache.ts';
import type { Blobs, StateStore } from './state-store.ts';
import type { TaskPool } from '../threads/task-pool.ts';

type Field = 'packed' | 'junctions';

interface Part<Name extends Field, Inputs> {
  field: Name;
  /** Nothing, while no setting asks for it. */
  inputsOf: (state: WorkspaceState) => Inputs | false | undefined;
  make: (inputs: Inputs, signal: AbortSignal) => Promise<{ value: WorkspaceState[Name]; blobs: Blobs }>;
}

/** Keeps the parts of the state that only some views need. Returns what waits for those that are under way. */
export function makeOnDemand(store: StateStore, pool: TaskPool): () => Promise<unknown> {
  const bytesOf = (key: string): Uint8Array => store.blob(key) ?? new Uint8Array();
  const junctions = keep(store, {
    field: 'junctions',
    inputsOf: ({ settings, model, painted }) => settings.markJunctions && (painted?.geometry ?? model?.geometry),
    async make(geometry: string, signal) {
      const { bytes } = await pool.run('findJunctions', bytesOf(geometry), { signal });
      const key = `junctions-${geometry}`;
      return { value: { key }, blobs: [[key, bytes]] };
    },
  });
  const packed = keep(store, {
    field: 'packed',
    inputsOf: ({ settings, model, baked, painted }) =>
      settings.view === 'optimized' && model && withPaint(withBake(model.materials, baked), painted),
    async make(materials: LoadedMaterial[], signal) {
      const keys = materials.flatMap(mapsOf).flatMap(([, map]) => map.image?.key ?? []);
      const pixels = new Map(keys.map((key) => [key, bytesOf(key)]));
      const { images, maps, ...saving } = await pool.run('packMaps', [materials, pixels], { signal });
      const sheets = images.map(({ width, height, pixels: bytes }) =>
        withHandle({ width, height, bytes, channels: 4, hasAlpha: true }),
      );
      const repacked = materials.map((material, at): LoadedMaterial => {
        const entries = mapsOf(material).map(([slot, map]) => {
          const place = maps[at][slot];
          return [slot, place ? { ...map, image: sheets[place.image].handle, swizzle: place.swizzle } : map];
        });
        return { ...material, maps: Object.fromEntries(entries) };
      });
      return { value: { ...saving, materials: repacked }, blobs: sheets.map(blobOf) };
    },
  });
  return () => Promise.all([junctions(), packed()]);
}

function keep<Name extends Field, Inputs>(
  store: StateStore,
  { field, inputsOf, make }: Part<Name, Inputs>,
): () => Promise<void> {
  let inputs: Inputs | undefined;
  let value: WorkspaceState[Name] | undefined;
  let outdated = new AbortController();
  let work = Promise.resolve();

  async function refresh(wanted: Inputs, signal: AbortSignal): Promise<void> {
    try {
      signal.throwIfAborted();
      const made = await make(wanted, signal);
      signal.throwIfAborted();
      value = made.value;
      store.offer(field, made.blobs);
      store.update({ revision: store.state.revision + 1 });
    } catch (error) {
      if (!signal.aborted) store.fail(error);
    }
  }

  store.derive((state) => {
    const wanted = inputsOf(state) || undefined;
    if (!isDeepStrictEqual(wanted, inputs)) {
      outdated.abort();
      const { signal } = (outdated = new AbortController());
      [inputs, value] = [wanted, undefined];
      store.offer(field, []);
      // Not at once: the blobs of this state may be offered only as its update ends.
      if (wanted) work = work.then(() => refresh(wanted, signal));
    }
    return { [field]: value };
  });
  return () => work;
}
