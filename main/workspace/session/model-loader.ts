import { isDeepStrictEqual } from 'node:util';
import { warning, type Diagnostic } from '../../../core/diagnostic.ts';
import { covers, targetOf, type MapChoice } from '../../../core/maps/map-choice.ts';
import { mapsOf, mayBlend, type Material } from '../../../core/model/material.ts';
import type { AskedFiles, LoadedMaterial, LoadedModel } from '../../../core/protocol.ts';
import type { Recipe } from '../../../core/recipe/recipe.ts';
import { isFolder, statOf, type Dependencies } from '../../../pipeline/files/disk-files.ts';
import { imageRequestFor } from '../../../pipeline/images/load-image.ts';
import type { Input } from '../../../pipeline/open/input.ts';
import { requestOf } from '../../../pipeline/open/open-model.ts';
import { hasOwnEffect } from '../../../pipeline/open/open-effect.ts';
import type { EffectSource } from '../threads/effect-task.ts';
import type { MapSearch, ModelData, ModelReading, ModelTask } from '../threads/model-tasks.ts';
import type { Outcome } from '../threads/task.ts';
import { ImageCache } from './image-cache.ts';
import type { Reading } from './reading.ts';

const MOST_SEARCHED_SHOWN = 40;

let nextId = 1;

/** One model and its maps. It redoes only what depends on a changed file, and keeps its last good state. */
export class ModelLoader {
  loaded?: LoadedModel;
  data?: ModelData;
  /** The bytes of the embedded maps, by the keys of their pixels. */
  embeddedFiles = new Map<string, Uint8Array>();
  /** An effect may read tangents where no normal map does. */
  needsTangents = false;

  private readonly id = nextId++;
  private readonly images = new ImageCache();
  private last?: ModelReading & { request: ModelTask };
  private search?: Outcome<MapSearch> & Pick<ModelTask, 'choices' | 'remakesMask'>;

  constructor(readonly input: Input) {}

  get root(): string | undefined {
    return this.search?.value?.root;
  }

  /** With their maps found. */
  get materials(): Material[] {
    return this.search?.value?.materials ?? [];
  }

  /** What it is drawn with when the user has chosen no effect, if not the ship shader. */
  get ownEffect(): EffectSource | undefined {
    const { path: file, root, folder } = this.input;
    if (!hasOwnEffect(this.data?.format)) return undefined;
    return { file, root, folder, meshMaterials: this.materials.map(({ name }) => name) };
  }

  /** A model that is gone may have taken its folder along. Its maps stay until it is back. */
  private get isAway(): boolean {
    return this.data !== undefined && this.input.origin !== 'shape' && !statOf(this.input.path);
  }

  get isBroken(): boolean {
    return this.last?.error !== undefined;
  }

  get dependencies(): Dependencies[] {
    const current = this.isAway ? [this.last] : [this.last, this.search, ...this.images.all];
    return current.flatMap((each) => each?.dependencies ?? []);
  }

  get diagnostics(): Diagnostic[] {
    const errors = [this.last, this.search, ...this.images.all].flatMap((each) => each?.error ?? []);
    const unseen = (this.loaded?.materials ?? []).filter(
      ({ alphaMode, maps }) => alphaMode === 'mask' && maps.diffuse?.image?.isAllHoles,
    );
    const message = 'its alpha is under a half everywhere, so the alpha mask hides all that it covers';
    const hints = unseen.map(({ maps }) => warning(message, { file: maps.diffuse?.found ?? '' }));
    return [...errors, ...(this.data?.diagnostics ?? []), ...(this.search?.value?.diagnostics ?? []), ...hints];
  }

  get askedFiles(): AskedFiles {
    const companions = this.last?.companions ?? [];
    const lacksFiles = companions.some(({ found }) => !found) || this.search?.value?.found.includes(null);
    const searched = [...(lacksFiles ? ((this.search ?? this.last)?.dependencies.keys() ?? []) : [])]
      .slice(0, MOST_SEARCHED_SHOWN)
      .filter(isFolder);
    return { path: this.input.path, companions, searched };
  }

  get blobs(): [string, Uint8Array][] {
    return this.loaded && this.data ? [[this.loaded.geometry, this.data.bytes], ...this.images.blobs] : [];
  }

  async update(recipe: Recipe, reading: Reading): Promise<void> {
    const request = { ...requestOf({ input: this.input, recipe }), needsTangents: this.needsTangents };
    const [{ choices, remakesMask }, { last }] = [request, this];
    const isAskedAnew = !isDeepStrictEqual({ ...last?.request, choices, remakesMask }, request);
    if (!last || isAskedAnew || reading.isStale(last.dependencies)) await this.read(request, reading);
    if (!this.data || this.isAway) return;

    const { search } = this;
    const isFresh = this.last !== last && !this.isBroken;
    const isSoughtAnew = !isDeepStrictEqual([search?.choices, search?.remakesMask], [choices, remakesMask]);
    if (!isFresh && (!search || isSoughtAnew || reading.isStale(search.dependencies))) {
      const { wants, search: asRead } = this.data;
      const found = await reading.run('findMaps', { request, wants }, request.path);
      // A search that was cancelled leaves the maps as they were.
      this.search = { value: search?.value, ...found, choices, remakesMask };
      if (found.value && found.value.signature !== asRead.value?.signature) await this.read(request, reading);
    }
    await this.loadMaps(this.data, choices, reading);
  }

  private async read(request: ModelTask, reading: Reading): Promise<void> {
    this.last = { ...(await reading.run('loadModel', request, request.path)), request };
    if (!this.last.value) return;
    this.data = this.last.value;
    this.search = { ...this.data.search, choices: request.choices, remakesMask: request.remakesMask };
    reading.noteRead(request.path);
  }

  private async loadMaps(data: ModelData, choices: MapChoice[], reading: Reading): Promise<void> {
    const requests = this.materials.flatMap(mapsOf).flatMap(([slot, map]) => imageRequestFor(slot, map) ?? []);
    const images = await this.images.update(requests, reading);
    let nextImage = 0;
    this.embeddedFiles = new Map(
      images.flatMap(({ image }, at) =>
        image && requests[at].embedded ? [[image.handle.key, requests[at].embedded.bytes]] : [],
      ),
    );
    const materials = this.materials.map((material, index): LoadedMaterial => {
      const maps = mapsOf(material).map(([slot, { embedded: _, ...map }]) => {
        const isChosen = choices.some((choice) => covers(choice, targetOf(this.materials, index, slot)));
        const image = map.found === null ? undefined : images[nextImage++].image?.handle;
        return [slot, { ...map, isChosen, image, ...(map.mayBeGreenDown && { isGreenDown: image?.hasGreenDown }) }];
      });
      const loaded: LoadedMaterial = { ...material, maps: Object.fromEntries(maps) };
      const isGlass = mayBlend(material) && mapsOf(loaded).some(([, { image }]) => image?.hasHalfTones);
      return isGlass ? { ...loaded, alphaMode: 'blend' } : loaded;
    });
    const [{ geometry, summary, meshBytes }, { origin }] = [data, this.input];
    const loaded = { ...this.askedFiles, id: this.id, origin, geometry, summary, meshBytes, materials };
    if (!isDeepStrictEqual(loaded, this.loaded)) this.loaded = loaded;
  }
}
