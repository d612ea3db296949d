import { FileLoader, Loader, LoaderUtils, type AnimationClip, type Group, type Texture } from 'three';
import { InputError, type Diagnostic } from '../../core/diagnostic.ts';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { MapLoader } from './maps.ts';
import { createMaterial } from './materials.ts';
import { SceneBuilder } from './scene-builder.ts';

export interface LoadedBin {
  scene: Group;
  animations: AnimationClip[];
  /** A warning for each map that could not be loaded. */
  diagnostics: Diagnostic[];
}

/** Loads a Drydock `.bin` with its maps, as `GLTFLoader` loads a GLB. A damaged file is an `InputError`. */
export class BinLoader extends Loader<LoadedBin> {
  private ktx2Loader: Loader<Texture> | null = null;

  /** For KTX2 maps, which then stay compressed on the GPU. Its `detectSupport` must have been called. */
  setKTX2Loader(loader: Loader<Texture> | null): this {
    this.ktx2Loader = loader;
    return this;
  }

  override load(
    url: string,
    onLoad: (bin: LoadedBin) => void,
    onProgress?: (event: ProgressEvent) => void,
    onError?: (error: unknown) => void,
  ): void {
    const { manager } = this;
    const folder = this.resourcePath || LoaderUtils.extractUrlBase(this.path + url);
    const files = new FileLoader(manager).setResponseType('arraybuffer').setPath(this.path);
    files.setRequestHeader(this.requestHeader).setWithCredentials(this.withCredentials);
    // The manager must not finish between the file and its maps.
    manager.itemStart(url);
    void files
      .loadAsync(url, onProgress)
      .then((data) => this.parseAsync(data as ArrayBuffer, folder))
      .then(onLoad, (error: unknown) => {
        if (error instanceof InputError) error.place.file = url;
        manager.itemError(url);
        if (!onError) throw error;
        onError(error);
      })
      .finally(() => manager.itemEnd(url));
  }

  parse(
    data: ArrayBuffer | ArrayBufferView,
    path: string,
    onLoad: (bin: LoadedBin) => void,
    onError?: (error: unknown) => void,
  ): void {
    void this.parseAsync(data, path).then(onLoad, onError);
  }

  /** `path` is the URL of the folder that the `.bin` lay in, which the paths of its maps start from. */
  async parseAsync(data: ArrayBuffer | ArrayBufferView, path = ''): Promise<LoadedBin> {
    const bytes = ArrayBuffer.isView(data)
      ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
      : new Uint8Array(data);
    const model = readBin(bytes);
    const maps = new MapLoader(this, path && path.replace(/\/?$/, '/'), this.ktx2Loader);
    const materials = await Promise.all(
      model.materials.map(async (each) => createMaterial(each, await maps.load(each), model.paint)),
    );
    return { ...new SceneBuilder(model, materials).build(), diagnostics: maps.diagnostics };
  }
}
