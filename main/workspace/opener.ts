import { dirname } from 'pathe';
import { countOf, InputError } from '../../core/diagnostic.ts';
import { extensionOf, stemOf } from '../../core/files/paths.ts';
import { mayStandFor } from '../../core/formats/companions.ts';
import { MODEL_EXTENSIONS, modelFormatOf } from '../importers/model-formats.ts';
import { mapsOf } from '../../core/model/material.ts';
import { isShape } from '../../core/model/shapes.ts';
import { IMAGE_FORMAT_NAMES, isImagePath } from '../../core/images/image.ts';
import { covers, targetOf, type MapChoice, type MapTarget } from '../../core/maps/map-choice.ts';
import { fillMissingMaps, placeImages, targetsAskingFor } from '../../core/maps/place-images.ts';
import type { Destination } from '../../core/protocol.ts';
import type { Sidecar } from '../../core/settings/sidecar.ts';
import { statOf } from '../files/disk-files.ts';
import { isDropped } from '../files/drops.ts';
import { isCourseMesh } from '../jobs/list-assets.ts';
import { findEffects } from '../jobs/open-effect.ts';
import { Casting } from './casting.ts';
import { Document } from './document.ts';
import { withChoice } from './overrule.ts';
import type { Listing } from './listing.ts';
import type { Stage } from './stage.ts';
import { addRecent, sampleShipPath, slotMachinePath } from './user-data.ts';

export interface OpenOptions {
  root?: string;
  /** From the command line: the settings are for every model, the maps for the first. */
  edits: Sidecar;
}

const isModel = (path: string): boolean => isShape(path) || modelFormatOf(path) !== undefined || isCourseMesh(path);
const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;
const isFace = (image: string): boolean => /_[0-5]$/.test(stemOf(image));

/** Decides what the files that a user hands over are for, and puts them there. */
export class Opener {
  readonly casting: Casting;
  private readonly stage: Stage;
  private readonly listing: Listing;
  private readonly options: OpenOptions;
  /** Unsaved edits of the models that were open before, so that looking at another one loses nothing. */
  private readonly unsaved = new Map<string, Sidecar>();
  private firstMaps: MapChoice[];

  constructor(stage: Stage, listing: Listing, options: OpenOptions) {
    this.stage = stage;
    this.casting = new Casting(stage);
    this.listing = listing;
    this.options = options;
    this.firstMaps = options.edits.maps;
  }

  /** Throws an InputError when the files are of no use there. */
  async receive(given: string[], destination: Destination): Promise<void> {
    if (typeof destination === 'object' && 'relink' in destination) return this.relink(destination.relink, given[0]);
    if (await this.isForMissingMaps(given, destination)) return this.findMissingMaps(given);
    const effects = typeof destination === 'string' ? await findEffects(given) : [];
    const effect = effects.at(0) ?? (destination === 'effect' ? given[0] : undefined);
    const paths = given.filter((path) => !effects.includes(path));
    const images = paths.filter(isImagePath);
    const models = paths.filter((path) => isModel(path) || isFolder(path));
    if (destination === 'object' && this.stage.shown) for (const model of models) await this.casting.addObject(model);
    else if (models.length > 0 && destination !== 'effect') await this.openModels(paths, images);
    else if (effect !== undefined && !this.stage.shown) await this.openModel(sampleShipPath());
    if (effect !== undefined) return this.casting.setEffect(effect);
    if (models.length > 0) return;
    if (images.length > 0) return this.receiveImages(images, destination);
    const kinds = `a model (${MODEL_EXTENSIONS.join(', ')}), an image (${IMAGE_FORMAT_NAMES}) or an effect`;
    throw new InputError(
      statOf(paths[0]) ? `this is not ${kinds} that Drydock reads` : 'there is no such file or folder',
      { file: paths[0] },
    );
  }

  private get missingMapCount(): number {
    return (this.stage.shown?.materials ?? []).flatMap(mapsOf).filter(([, { found }]) => found === null).length;
  }

  private async isForMissingMaps(paths: string[], destination: Destination): Promise<boolean> {
    if (destination === 'maps') return true;
    const mayBe = (destination === 'open' || destination === 'folder') && this.missingMapCount > 0;
    return mayBe && paths.every(isFolder) && !(await this.listing.holdsModels(paths));
  }

  private async findMissingMaps(paths: string[]): Promise<void> {
    const images = [...paths.filter(isImagePath), ...(await this.listing.imagesIn(paths.filter(isFolder)))];
    const choices = fillMissingMaps(this.stage.shown?.materials ?? [], images);
    if (choices.length === 0) throw new InputError('none of the missing maps is in this folder', { file: paths[0] });
    const text = `Found ${choices.length} of ${countOf(this.missingMapCount, 'missing map')}`;
    await this.choose(choices);
    this.stage.report([], { notice: { text } });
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
    const materials = this.stage.shown?.materials ?? [];
    await this.choose(
      typeof destination === 'string' ? placeImages(materials, images) : [{ ...destination, file: images[0] }],
    );
  }

  private async relink(asked: string, file: string): Promise<void> {
    const companion = this.stage.latest?.askedFiles.companions.find((each) => each.asked === asked);
    if (companion && mayStandFor(companion, file)) return this.stage.link(asked, file);
    if (companion || !isImagePath(file)) {
      const kind = companion ? `a .${extensionOf(companion.names[0])} file` : `an image (${IMAGE_FORMAT_NAMES})`;
      throw new InputError(`this cannot stand for "${asked}", which is ${kind}`, { file });
    }
    await this.choose(
      targetsAskingFor(this.stage.shown?.materials ?? [], asked).map((target) => ({ ...target, file })),
    );
  }

  /** With its own effect, whatever has been tried on it since. */
  openSlotMachine(): Promise<void> {
    return this.openModel(slotMachinePath(), { isAsSaved: true });
  }

  async openModel(path: string, { isAsSaved = false } = {}): Promise<void> {
    const { shown } = this.stage;
    if (shown?.isEdited) this.unsaved.set(shown.path, shown.edits);
    else if (shown) this.unsaved.delete(shown.path);

    const document = new Document(path, {
      root: this.options.root ?? this.listing.rootOf(path),
      overrides: { ...this.options.edits, maps: this.firstMaps },
      unsaved: isAsSaved ? undefined : this.unsaved.get(path),
    });
    this.firstMaps = [];
    await this.stage.show(document);
  }

  /** Gives a slot back to the model. A choice made for all materials stays on the others. */
  async resetMap(target: MapTarget): Promise<void> {
    const { shown } = this.stage;
    if (!shown) return;
    const others = shown.materials
      .map((_, index) => targetOf(shown.materials, index, target.slot))
      .filter((other) => !covers(target, other));
    const kept = shown.edits.maps.flatMap((choice) => {
      if (!covers(choice, target) && !covers(target, choice)) return [choice];
      return others.filter((other) => covers(choice, other)).map((other) => ({ ...other, file: choice.file }));
    });
    await this.stage.chooseMaps(kept);
  }

  private async openModels(paths: string[], images: string[]): Promise<void> {
    const folders = paths.filter(isFolder);
    const named = paths.filter((path) => !folders.includes(path) && isModel(path));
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
    await this.choose(fillMissingMaps(this.stage.shown.materials, images));
    const opened = named.length > 0 ? first : folders[0];
    if (!isDropped(opened) && !isShape(opened)) this.stage.store.update({ recent: await addRecent(opened) });
  }

  private async choose(choices: MapChoice[]): Promise<void> {
    if (choices.length > 0) await this.stage.chooseMaps(choices.reduce(withChoice, this.stage.shown?.edits.maps ?? []));
  }
}
