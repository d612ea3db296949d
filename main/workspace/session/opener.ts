import { dirname } from 'pathe';
import { InputError } from '../../../core/diagnostic.ts';
import { extensionOf, stemOf } from '../../../core/files/paths.ts';
import { whyMissing } from '../../../pipeline/files/system-error.ts';
import { MODEL_EXTENSIONS, modelFormatOf } from '../../../pipeline/importers/model-formats.ts';
import { isShape } from '../../../core/model/shapes.ts';
import { IMAGE_FORMAT_NAMES, isImagePath } from '../../../core/images/image.ts';
import type { MapChoice } from '../../../core/maps/map-choice.ts';
import type { Destination } from '../../../core/protocol.ts';
import type { Sidecar } from '../../../core/recipe/sidecar.ts';
import { isFolder, statOf } from '../../../pipeline/files/disk-files.ts';
import { isDropped } from '../../../pipeline/files/drops.ts';
import { isLuaOrBinaryMesh } from '../../../pipeline/open/list-assets.ts';
import { findEffects } from '../../../pipeline/open/open-effect.ts';
import { Casting } from './casting.ts';
import { Document } from './document.ts';
import type { Listing } from './listing.ts';
import { MapChooser } from './map-chooser.ts';
import type { Stage } from './stage.ts';
import { addRecent, sampleShipPath, slotMachinePath } from './user-data.ts';

export interface OpenOptions {
  root?: string;
  /** From the command line: the settings are for every model, the maps for the first. */
  edits: Sidecar;
}

const isModel = (path: string): boolean =>
  isShape(path) || modelFormatOf(path) !== undefined || isLuaOrBinaryMesh(path);
const isFace = (image: string): boolean => /_[0-5]$/.test(stemOf(image));

/** Decides what the files that a user hands over are for, and puts them there. */
export class Opener {
  readonly casting: Casting;
  readonly maps: MapChooser;
  private readonly stage: Stage;
  private readonly listing: Listing;
  private readonly options: OpenOptions;
  /** Unsaved edits of the models that were open before, so that looking at another one loses nothing. */
  private readonly unsaved = new Map<string, Sidecar>();
  private firstMaps: MapChoice[];

  constructor(stage: Stage, listing: Listing, options: OpenOptions) {
    this.stage = stage;
    this.casting = new Casting(stage);
    this.maps = new MapChooser(stage, listing);
    this.listing = listing;
    this.options = options;
    this.firstMaps = options.edits.maps;
    // A model stays on show, and can be edited, for as long as the next one is broken or slow.
    let last = stage.shown;
    stage.store.subscribe(() => {
      if (stage.shown !== last) this.remember(last);
      last = stage.shown;
    });
  }

  get unsavedMaps(): Map<string, MapChoice[]> {
    this.remember(this.stage.shown);
    return new Map([...this.unsaved].map(([path, { maps }]) => [path, maps]));
  }

  /** Throws an InputError when the files are of no use there. */
  async receive(paths: string[], destination: Destination): Promise<void> {
    if (typeof destination === 'object' && 'relink' in destination)
      return this.maps.relink(destination.relink, paths[0]);
    const isForOpening = destination === 'open' || destination === 'folder';
    if (destination === 'maps' || (isForOpening && (await this.maps.wants(paths)))) return this.maps.findMissing(paths);

    const effects = typeof destination === 'string' ? await findEffects(paths) : [];
    if (destination === 'effect') return this.openEffect(effects.at(0) ?? paths[0]);
    const others = paths.filter((path) => !effects.includes(path));
    const models = others.filter((path) => isModel(path) || isFolder(path));
    const images = others.filter(isImagePath);

    if (destination === 'object' && this.stage.shown) for (const model of models) await this.casting.addObject(model);
    else if (models.length > 0) await this.openModels(models, images);
    if (effects.length > 0) return this.openEffect(effects[0]);
    if (models.length > 0) return;
    if (images.length > 0) return this.receiveImages(images, destination);
    throw refusalOf(paths[0]);
  }

  /** With its own effect, whatever has been tried on it since. */
  openSlotMachine(): Promise<void> {
    return this.openModel(slotMachinePath(), { isAsSaved: true });
  }

  async openModel(path: string, { isAsSaved = false } = {}): Promise<void> {
    this.remember(this.stage.shown);
    const document = new Document(path, {
      root: this.options.root ?? this.listing.rootOf(path),
      overrides: { ...this.options.edits, maps: this.firstMaps },
      unsaved: isAsSaved ? undefined : this.unsaved.get(path),
    });
    this.firstMaps = [];
    await this.stage.show(document);
  }

  private remember(document: Document | undefined): void {
    if (document?.isEdited) this.unsaved.set(document.path, document.edits);
    else if (document) this.unsaved.delete(document.path);
  }

  private async openEffect(effect: string): Promise<void> {
    if (!this.stage.shown) await this.openModel(sampleShipPath());
    await this.casting.setEffect(effect);
  }

  private async receiveImages(images: string[], destination: Exclude<Destination, { relink: string }>): Promise<void> {
    if (typeof destination === 'object' && 'texture' in destination)
      return this.casting.setTexture(destination.texture, images[0]);
    const isSky = (images.length === 6 && images.every(isFace)) || extensionOf(images[0]) === 'hdr';
    if (destination === 'skybox' || (destination === 'open' && isSky)) {
      if (isDropped(images[0]) && images.length < 6 && isFace(images[0])) {
        throw new InputError('a browser hands over only the files that you pick: select all six faces', {
          file: images[0],
        });
      }
      return this.stage.change({ skybox: images[0] }, false);
    }
    if (!this.stage.shown) await this.openModel('shape:plane');
    await this.maps.place(images, typeof destination === 'string' ? undefined : destination);
  }

  private async openModels(paths: string[], images: string[]): Promise<void> {
    const folders = paths.filter(isFolder);
    const named = paths.filter((path) => !folders.includes(path));
    const isList = named.length !== 1 || folders.length > 0;
    await this.listing.open(isList ? (folders.at(0) ?? dirname(named[0])) : undefined, named, folders);
    const { paths: models } = this.listing;
    // A source comes before the .bin made from it.
    const first = named.at(0) ?? models.find((model) => extensionOf(model) !== 'bin') ?? models.at(0);
    if (first === undefined) {
      throw new InputError(`this folder holds no model (${MODEL_EXTENSIONS.join(', ')})`, { file: folders[0] });
    }
    await this.openModel(first);
    if (this.stage.shown?.path !== first) return;
    await this.maps.fillMissing(images);
    const opened = named.length > 0 ? first : folders[0];
    if (!isDropped(opened) && !isShape(opened)) this.stage.store.update({ recent: await addRecent(opened) });
  }
}

function refusalOf(file: string): InputError {
  const kinds = `a model (${MODEL_EXTENSIONS.join(', ')}), an image (${IMAGE_FORMAT_NAMES}) or an effect`;
  return new InputError(statOf(file) ? `this is not ${kinds} that Drydock reads` : whyMissing(file), {
    file,
  });
}
