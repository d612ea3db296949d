import { isDeepStrictEqual } from 'node:util';
import { toDiagnostic, warning, type Diagnostic } from '../../../core/diagnostic.ts';
import { isInside } from '../../../core/files/paths.ts';
import { HEADER } from '../../../core/formats/bin/layout.ts';
import type { Links } from '../../../core/formats/companions.ts';
import { isShape } from '../../../core/model/shapes.ts';
import { covers, targetOf, type MapChoice } from '../../../core/maps/map-choice.ts';
import { mapsOf, type Material } from '../../../core/model/material.ts';
import type { AskedFiles, LoadedModel, LoadedMaterial } from '../../../core/protocol.ts';
import type { Sidecar } from '../../../core/recipe/sidecar.ts';
import { DiskFiles, isFolder, statOf, type Dependencies } from '../../../pipeline/files/disk-files.ts';
import { dropOf, isDropped } from '../../../pipeline/files/drops.ts';
import { readSidecar, sidecarPath } from '../../../pipeline/files/sidecar-file.ts';
import { imageRequestFor } from '../../../pipeline/images/load-image.ts';
import { hasOwnEffect } from '../../../pipeline/open/open-effect.ts';
import type { ModelRequest } from '../../../pipeline/open/open-model.ts';
import type { EffectSource } from '../threads/effect-task.ts';
import { ImageCache } from './image-cache.ts';
import type { ModelData, MapSearch, ModelReading } from '../threads/model-tasks.ts';
import { overrule } from './overrule.ts';
import type { Reading } from './reading.ts';
import type { Outcome } from '../threads/task.ts';

export interface DocumentOptions {
  root?: string;
  /** From the command line: laid over what is saved, when the model opens. */
  overrides: Sidecar;
  /** Left from when it was last open: taken in place of both. */
  unsaved?: Sidecar;
}

const MOST_SEARCHED_SHOWN = 40;

let nextId = 1;

/** One open model. It redoes only what depends on a changed file, and keeps its last good state through bad saves. */
export class Document {
  readonly path: string;
  readonly isUpload: boolean;
  /** The settings and map choices that go with the model, saved or not. */
  edits: Sidecar = { settings: {}, maps: [] };
  isEdited = false;
  scene?: LoadedModel;
  model?: ModelData;

  private readonly id = nextId++;
  private readonly options: DocumentOptions;
  private readonly images = new ImageCache();
  private sidecar?: Outcome<Sidecar>;
  private reading?: ModelReading;
  private readLinks?: Links;
  private search?: Outcome<MapSearch>;
  private searchedChoices?: MapChoice[];
  /** A model that is gone may have taken its folder along. Its maps and settings stay until it is back. */
  private isAway = false;
  private needsTangents = false;

  constructor(path: string, options: DocumentOptions) {
    this.path = path;
    this.options = { ...options, root: dropOf(path) ?? options.root };
    this.isUpload = isDropped(path);
  }

  get root(): string | undefined {
    return this.search?.value?.root;
  }

  /** With their maps found. */
  get materials(): Material[] {
    return this.search?.value?.materials ?? [];
  }

  /** What it is drawn with when the user has chosen no effect, if not the ship shader. */
  get ownEffect(): EffectSource | undefined {
    if (!hasOwnEffect(this.model?.format)) return undefined;
    return { file: this.path, meshMaterials: this.materials.map(({ name }) => name) };
  }

  /** Whether anything can be written beside it. */
  get hasFolder(): boolean {
    return !this.isUpload && !isShape(this.path);
  }

  get hasBrokenSidecar(): boolean {
    return this.sidecar?.error !== undefined;
  }

  get dependencies(): Dependencies[] {
    const current = this.isAway ? [this.reading] : [this.reading, this.sidecar, this.search, ...this.images.all];
    return current.flatMap((each) => each?.dependencies ?? []);
  }

  get diagnostics(): Diagnostic[] {
    const errors = [this.reading, this.sidecar, this.search, ...this.images.all].flatMap((each) => each?.error ?? []);
    const unseen = (this.scene?.materials ?? []).filter(
      ({ alphaMode, maps }) => alphaMode === 'mask' && maps.diffuse?.image?.isAllHoles,
    );
    const message = 'its alpha is under a half everywhere, so the alpha mask hides all that it covers';
    const hints = [...new Set(unseen.map(({ maps }) => maps.diffuse?.found ?? ''))].map((file) =>
      warning(message, { file }),
    );
    const warnings = [this.sidecar?.value?.warnings, this.model?.diagnostics, this.search?.value?.diagnostics];
    return [...errors, ...warnings.flatMap((list) => list ?? []), ...hints];
  }

  get askedFiles(): AskedFiles {
    const companions = this.reading?.companions ?? [];
    const lacksFiles = [...companions, ...this.materials.flatMap(mapsOf).map(([, map]) => map)].some(
      ({ found }) => !found,
    );
    const searched = [...(lacksFiles ? ((this.search ?? this.reading)?.dependencies.keys() ?? []) : [])]
      .slice(0, MOST_SEARCHED_SHOWN)
      .filter(isFolder);
    return { path: this.path, companions, searched };
  }

  get blobs(): [string, Uint8Array][] {
    return this.scene && this.model ? [[this.scene.geometry, this.model.bytes], ...this.images.blobs] : [];
  }

  edit(change: Partial<Sidecar>): void {
    this.edits = { ...this.edits, ...change };
    this.isEdited = true;
  }

  async update(pass: Reading): Promise<void> {
    this.isAway = this.model !== undefined && !isShape(this.path) && !statOf(this.path);
    if (!this.isAway) await this.updateSidecar(pass);
    const request = {
      path: this.path,
      root: this.options.root,
      choices: this.edits.maps,
      links: this.edits.links,
      needsTangents: this.needsTangents,
    };
    const isRelinked = !isDeepStrictEqual(this.readLinks, request.links);
    if (!this.reading || isRelinked || pass.isStale(this.reading.dependencies)) await this.readModel(request, pass);
    if (!this.model || this.isAway) return;

    if (!this.search || this.searchedChoices !== request.choices || pass.isStale(this.search.dependencies)) {
      const { declared, companions, maps } = this.model;
      this.search = await pass.run('findMaps', { request, source: { declared, companions } }, this.path);
      this.searchedChoices = request.choices;
      if (this.search.value?.signature !== maps.value?.signature) await this.readModel(request, pass);
    }
    await this.buildScene(this.model, pass);
  }

  /** An effect may read tangents where no normal map does. */
  async provideTangents(areNeeded: boolean, pass: Reading): Promise<void> {
    if (!areNeeded || this.needsTangents) return;
    [this.needsTangents, this.reading] = [true, undefined];
    await this.update(pass);
  }

  /** The root that the user gave, if it holds this file too. */
  rootFor(file: string): string | undefined {
    const { root } = this.options;
    return root !== undefined && isInside(root, file) ? root : undefined;
  }

  private async updateSidecar(pass: Reading): Promise<void> {
    if (this.sidecar && !pass.isStale(this.sidecar.dependencies)) return;
    const files = new DiskFiles();
    const before = this.sidecar;
    const { dependencies } = files;
    this.sidecar = await readSidecar(this.path, files).then(
      (value) => ({ value, dependencies }),
      (error: unknown) => ({ value: before?.value, error: toDiagnostic(error, this.path), dependencies }),
    );
    const saved = this.sidecar.value ?? this.edits;
    const { overrides, unsaved } = this.options;
    if (!before) {
      this.edits = unsaved ?? overrule(saved, overrides);
      this.isEdited = unsaved !== undefined;
    } else if (statOf(sidecarPath(this.path, files)) && !isDeepStrictEqual(saved, before.value)) {
      [this.edits, this.isEdited] = [saved, false];
    }
  }

  private async readModel(request: ModelRequest, pass: Reading): Promise<void> {
    this.reading = await pass.run('loadModel', request, this.path);
    this.readLinks = request.links;
    if (!this.reading.value) return;
    this.model = this.reading.value;
    [this.search, this.searchedChoices] = [this.model.maps, request.choices];
    pass.noteRead(this.path);
  }

  private async buildScene({ bytes, summary }: ModelData, pass: Reading): Promise<void> {
    const requests = this.materials.flatMap(mapsOf).flatMap(([slot, map]) => imageRequestFor(slot, map) ?? []);
    const images = await this.images.update(requests, pass);
    let nextImage = 0;
    const materials = this.materials.map((material, index): LoadedMaterial => {
      const maps = mapsOf(material).map(([slot, { embedded: _, ...map }]) => {
        const isChosen = this.edits.maps.some((choice) => covers(choice, targetOf(this.materials, index, slot)));
        return [slot, { ...map, isChosen, image: map.found === null ? undefined : images[nextImage++].image?.handle }];
      });
      return { ...material, maps: Object.fromEntries(maps) };
    });
    // Named by content, so a save that changes no vertex is not sent to the GPU again, and leaves a bake valid.
    const geometry = `model-${new DataView(bytes.buffer).getUint32(HEADER.checksum, true)}-${bytes.length}`;
    this.scene = { ...this.askedFiles, id: this.id, geometry, summary, materials, isUpload: this.isUpload };
  }
}
