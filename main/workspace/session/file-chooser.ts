import { countOf, InputError, listOf, warning } from '../../../core/diagnostic.ts';
import type { Tuning } from '../../../core/effects/tuning.ts';
import { basename, dirname, extensionOf, join, stemOf } from '../../../core/files/paths.ts';
import { mayStandFor } from '../../../core/formats/companions.ts';
import { IMAGE_FORMAT_NAMES, isImagePath } from '../../../core/images/image.ts';
import type { MapChoice, MapTarget } from '../../../core/maps/map-choice.ts';
import { parseStoredPath } from '../../../core/maps/stored-path.ts';
import { fillMissingMaps, placeImages, targetsAskingFor } from '../../../core/maps/place-images.ts';
import { centreOf, type Bounds } from '../../../core/model/bounds.ts';
import { mapsOf, type Material } from '../../../core/model/material.ts';
import type { BakeFile } from '../../../core/commands.ts';
import { withBakeFile } from '../../../core/recipe/bake-edits.ts';
import { mapFiles, withMaps, withObject, withSettings, withTuning } from '../../../core/recipe/recipe.ts';
import { statOf } from '../../../pipeline/files/disk-files.ts';
import { inputOf } from '../../../pipeline/open/input.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import { valueOf } from '../threads/task.ts';
import type { Guesses } from './guesses.ts';
import type { LiveScene } from './live-scene.ts';
import type { Scene } from './scene.ts';
import type { Report, StateStore } from './state-store.ts';

export const isFace = (image: string): boolean => /_[0-5]$/.test(stemOf(image));

/** The edits that bring a file into the recipe on show. What cannot be used is refused before it gets there. */
export class FileChooser {
  constructor(
    private readonly store: StateStore,
    private readonly pool: TaskPool,
    private readonly scene: LiveScene,
    private readonly guesses: Guesses,
  ) {}

  get missingMapCount(): number {
    return missingMapsOf(this.materials).length;
  }

  /** Without a target, each image goes where its name says. */
  async placeMaps(images: string[], target?: MapTarget): Promise<Report> {
    const choices = target ? [{ ...target, file: images[0] }] : placeImages(this.materials, images);
    await this.choose(choices);
    const left = images.filter((image) => !target && !choices.some(({ file }) => file === image));
    const names = left.map((image) => basename(image));
    const message = `no slot was found for the ${listOf('image', names)}: drop one on a slot to use it`;
    return { problems: left.length > 0 ? [warning(message, { file: left[0] })] : [] };
  }

  /** Gives nothing if none of them is among the images. */
  async fillMissingMaps(images: string[], scene: Scene | undefined): Promise<Report | undefined> {
    const materials = scene?.model.materials ?? [];
    const choices = fillMissingMaps(materials, images);
    if (choices.length === 0) return undefined;
    const notice = `Found ${choices.length} of ${countOf(missingMapsOf(materials).length, 'missing map')}`;
    await this.choose(choices, scene);
    return { notice };
  }

  async relink(asked: string, file: string): Promise<void> {
    const { latest } = this.scene;
    const companion = latest?.model.askedFiles.companions.find((each) => each.asked === asked);
    if (companion && mayStandFor(companion, file)) {
      await this.scene.edit((recipe) => ({ ...recipe, links: { ...recipe.links, [asked]: file } }), latest);
      // The search for maps keeps to the folders around the model, and this file may lie beyond them.
      await this.fillMissingMaps(missingMapsBeside(file, latest?.model.materials ?? []), latest);
      return;
    }
    if (companion || !isImagePath(file)) {
      const kind = companion ? `a .${extensionOf(companion.names[0])} file` : `an image (${IMAGE_FORMAT_NAMES})`;
      throw new InputError(`this cannot stand for "${asked}", which is ${kind}`, { file });
    }
    await this.choose(targetsAskingFor(this.materials, asked).map((target) => ({ ...target, file })));
  }

  replaceCopy(copy: string, original: string): Promise<void> {
    return this.scene.edit((recipe) => mapFiles(recipe, (path) => (path === copy ? original : path)));
  }

  async setSkybox(images: string[]): Promise<void> {
    const [skybox] = images;
    const { shown } = this.scene;
    const { error } = await this.pool.run('loadSkybox', skybox);
    const lacksFaces = inputOf(skybox).origin === 'copy' && images.length < 6 && isFace(skybox);
    const hint = lacksFaces ? '. A browser hands over only what is dropped: drop all six faces' : '';
    if (error) throw new InputError(error.message + hint, error);
    await this.scene.edit((recipe) => withSettings(recipe, { skybox }), shown);
  }

  setBakeFile(role: BakeFile, file: string): Promise<void> {
    if (!this.scene.shown) throw new InputError('open the low model first', { file });
    return this.scene.edit((recipe) => withBakeFile(recipe, role, file));
  }

  /** These two are for the object that is picked. */
  async setEffect(effect: string): Promise<void> {
    this.scene.look({ view: 'final' });
    await this.scene.edit((recipe) => withObject(recipe, this.scene.picked, { effect }));
  }

  /** A map ends the guessing, so the values that were guessed become the user's. */
  setTexture(name: string, file: string): Promise<void> {
    return this.scene.edit((recipe) => {
      const { values, textures } = this.guesses.tuningOf(recipe, this.scene.picked);
      return withTuning(recipe, this.scene.picked, {
        ...(values && { values }),
        textures: { ...textures, [name]: file },
      });
    });
  }

  /** It is put beside the others, and picked. */
  async addObject(model: string): Promise<void> {
    const { shown } = this.scene;
    const task = { ...inputOf(model), choices: [], needsTangents: false };
    const { summary } = valueOf(await this.pool.run('loadModel', task));
    const others = shown?.members.map((member) => member.model.loaded?.summary.bounds) ?? [];
    await this.scene.edit((recipe) => {
      const position = placeBeside(summary.bounds, others, recipe.objects);
      return withObject(recipe, recipe.objects.length, { model, position });
    }, shown);
    this.scene.look({ object: this.store.state.recipe.objects.length - 1 });
  }

  private get materials(): Material[] {
    return this.scene.shown?.model.materials ?? [];
  }

  private choose(choices: MapChoice[], scene = this.scene.shown): Promise<void> {
    return this.scene.edit((recipe) => withMaps(recipe, choices), scene);
  }
}

const missingMapsOf = (materials: Material[]): string[] =>
  materials.flatMap(mapsOf).flatMap(([, { asked, found }]) => (found === null ? [asked] : []));

/** Only where their paths lead from this file, or right beside it: its folder may be shared with other models. */
function missingMapsBeside(file: string, materials: Material[]): string[] {
  return missingMapsOf(materials)
    .map(parseStoredPath)
    .flatMap(({ ups, folders, name }) => [
      join(dirname(file), '../'.repeat(ups), ...folders, name),
      join(dirname(file), name),
    ])
    .filter((path) => isImagePath(path) && statOf(path));
}

/** To the right of all the others, on the first one's floor. */
function placeBeside(added: Bounds, others: (Bounds | undefined)[], objects: Tuning[]): Tuning['position'] {
  const [first = added] = others;
  const rightEdges = objects.map(({ position }, at) => (others.at(at) ?? first).max[0] + (position?.[0] ?? 0));
  const gap = (added.max[0] - added.min[0]) / 10;
  return [
    Math.max(...rightEdges) + gap - added.min[0],
    first.min[1] - added.min[1],
    centreOf(first)[2] - centreOf(added)[2],
  ];
}
