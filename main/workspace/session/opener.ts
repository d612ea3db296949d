import * as z from 'zod/mini';
import { InputError } from '../../../core/diagnostic.ts';
import { dirname, extensionOf } from '../../../core/files/paths.ts';
import { IMAGE_FORMAT_NAMES, isImagePath } from '../../../core/images/image.ts';
import { isShape } from '../../../core/model/shapes.ts';
import type { Destination, ExportKind } from '../../../core/commands.ts';
import type { Overrides } from '../../../core/recipe/overrule.ts';
import { readData, storeData } from '../../../pipeline/files/data-file.ts';
import { isFolder, statOf } from '../../../pipeline/files/disk-files.ts';
import { whyMissing } from '../../../pipeline/files/system-error.ts';
import { MODEL_EXTENSIONS, modelFormatOf } from '../../../core/formats/model-formats.ts';
import { isLuaOrBinaryMesh, looksLikeModel } from '../../../pipeline/open/list-assets.ts';
import { findEffects } from '../../../pipeline/open/open-effect.ts';
import { FileChooser, isFace } from './file-chooser.ts';
import { SAMPLE_SHIP } from './samples.ts';
import type { Session } from './session.ts';
import type { Report } from './state-store.ts';

const MOST_RECENT = 10;

export const readRecent = (): string[] => readData('recent.json', z.array(z.string())) ?? [];

/** Decides what the files that a user hands over are for, and puts them there. */
export class Opener {
  private readonly chooser: FileChooser;

  constructor(private readonly session: Session) {
    this.chooser = new FileChooser(session.store, session.pool, session.scene, session.guesses);
  }

  /** The flags' settings are for every model, their effect for those that are named, and their maps for the first. */
  async start(paths: string[], flags: Overrides): Promise<Report | void> {
    const { recipes, listing } = this.session;
    const { effects, models, images } = await sortFiles(paths);
    const effect = effects.at(0) ?? flags.effect;
    let named: string[] | undefined;
    recipes.flagsFor = (model) => {
      // The first model to be opened comes just after the listing.
      named ??= [model, ...listing.paths];
      const { settings, regions, maps, tuning } = flags;
      return {
        settings,
        regions,
        maps: model === named[0] ? maps : [],
        ...(named.includes(model) && { effect, tuning }),
      };
    };
    if (models.length > 0) return this.openModels(models, images);
    if (images.length > 0) return this.receive(images, 'open');
    if (effects.length === 0 && paths.length > 0) throw refusalOf(paths[0]);
    return this.openModel(SAMPLE_SHIP);
  }

  /** Throws an InputError when the files are of no use there. */
  async receive(paths: string[], destination: Exclude<Destination, ExportKind>): Promise<Report | void> {
    const { chooser } = this;
    const { scene } = this.session;
    if (typeof destination === 'object') {
      if ('relink' in destination) return chooser.relink(destination.relink, paths[0]);
      if ('original' in destination) return this.replaceCopy(destination.original, paths[0]);
    }
    const mayMend = destination === 'open' && chooser.missingMapCount > 0 && paths.every(isFolder);
    const mended = (mayMend || destination === 'maps') && (await this.mendFrom(paths, mayMend));
    if (mended) return mended;

    const { effects, models, images } = await sortFiles(paths);
    if (typeof destination === 'object' || destination === 'skybox') {
      if (images.length === 0) throw refusalOf(paths[0], `an image (${IMAGE_FORMAT_NAMES})`);
      return this.receiveImages(images, destination);
    }
    if (destination === 'high' || destination === 'cage') {
      const file = models.find((model) => !isFolder(model));
      if (file === undefined) throw refusalOf(paths[0], `a model (${MODEL_EXTENSIONS.join(', ')})`);
      return chooser.setBakeFile(destination, file);
    }
    if (destination === 'effect' && effects.length === 0) throw refusalOf(paths[0], 'an effect');
    if (destination === 'object' && scene.shown) for (const model of models) await chooser.addObject(model);
    else if (models.length > 0 && destination !== 'effect') await this.openModels(models, images);
    if (effects.length > 0) {
      if (!scene.latest) await this.openModel(SAMPLE_SHIP);
      // It was meant for the model that came with it, and not for the one before.
      return models.length > 0 && scene.latest !== scene.shown ? undefined : chooser.setEffect(effects[0]);
    }
    if (models.length > 0) return;
    if (images.length === 0) throw refusalOf(paths[0]);
    const isSky = (images.length === 6 && images.every(isFace)) || extensionOf(images[0]) === 'hdr';
    return this.receiveImages(images, isSky ? 'skybox' : undefined);
  }

  openModel(path: string): Promise<void> {
    const { scene, listing, recipes } = this.session;
    return scene.show(listing.inputOf(path), recipes.open);
  }

  /** Gives nothing for folders that mend no map and can be opened instead. */
  private async mendFrom(paths: string[], mayOpen: boolean): Promise<Report | undefined> {
    const { listing, scene } = this.session;
    // Another model may be on show by the time that the search ends.
    const { shown } = scene;
    const listed = await listing.search.run('listImages', paths.filter(isFolder));
    const images = [...paths.filter(isImagePath), ...listed.flatMap(({ value = [] }) => value)];
    const mended = await this.chooser.fillMissingMaps(images, shown);
    if (mended) return mended;
    if (mayOpen && (await listing.search.run('listModels', paths)).some(({ value }) => value?.length)) return undefined;
    const message = 'none of the missing maps is in this folder, or several files there fit alike';
    throw new InputError(message, { file: paths[0] });
  }

  private async receiveImages(
    images: string[],
    destination?: Extract<Destination, { slot: string } | { texture: string } | 'skybox'>,
  ): Promise<Report | void> {
    if (!this.session.scene.shown) await this.openModel(destination === 'skybox' ? SAMPLE_SHIP : 'shape:plane');
    if (destination === 'skybox') return this.chooser.setSkybox(images);
    if (destination && 'texture' in destination) return this.chooser.setTexture(destination.texture, images[0]);
    return this.chooser.placeMaps(images, destination);
  }

  private async openModels(paths: string[], images: string[]): Promise<void> {
    const { store, scene, listing } = this.session;
    const folders = paths.filter(isFolder);
    const named = paths.filter((path) => !folders.includes(path));
    const isList = named.length !== 1 || folders.length > 0;
    await listing.open(isList ? (folders.at(0) ?? dirname(named[0])) : undefined, named, folders);
    const { paths: models } = listing;
    // A source comes before a .bin.
    const first = named.at(0) ?? models.find((model) => extensionOf(model) !== 'bin') ?? models.at(0);
    if (first === undefined) {
      throw new InputError(`this folder holds no model (${MODEL_EXTENSIONS.join(', ')})`, { file: folders[0] });
    }
    await this.openModel(first);
    if (scene.shown?.model.input.path === first) await this.chooser.fillMissingMaps(images, scene.shown);
    const opened = named.length > 0 ? first : folders[0];
    if (listing.inputOf(opened).origin !== 'disk') return;
    const recent = [...new Set([opened, ...readRecent()])].slice(0, MOST_RECENT);
    storeData('recent.json', recent);
    store.update({ recent });
  }

  /** The edits of a model that was a copy go to its original. */
  private async replaceCopy(copy: string, original: string): Promise<void> {
    const { scene, recipes } = this.session;
    if (copy !== scene.shown?.model.input.path) return this.chooser.replaceCopy(copy, original);
    await this.openModels([original], []);
    if (scene.shown.model.input.path !== original) return;
    await recipes.open(copy).handOver(scene.shown.recipe);
    await scene.followRecipe();
  }
}

async function sortFiles(paths: string[]): Promise<Record<'effects' | 'models' | 'images', string[]>> {
  const effects = await findEffects(paths);
  const others = paths.filter((path) => !effects.includes(path));
  const sure = others.filter((path) => isShape(path) || isFolder(path) || looksLikeModel(path));
  // A .bin that comes with a model is its buffer. One that comes alone is opened, to say what is wrong with it.
  const claimed = others.filter((path) => modelFormatOf(path) !== undefined || isLuaOrBinaryMesh(path));
  return { effects, models: sure.length > 0 ? sure : claimed, images: others.filter(isImagePath) };
}

function refusalOf(file: string, kind?: string): InputError {
  const kinds = kind ?? `a model (${MODEL_EXTENSIONS.join(', ')}), an image (${IMAGE_FORMAT_NAMES}) or an effect`;
  return new InputError(statOf(file) ? `this is not ${kinds} that Drydock reads` : whyMissing(file), { file });
}
