import { countOf, InputError } from '../../../core/diagnostic.ts';
import { extensionOf } from '../../../core/files/paths.ts';
import { mayStandFor } from '../../../core/formats/companions.ts';
import { IMAGE_FORMAT_NAMES, isImagePath } from '../../../core/images/image.ts';
import { covers, targetOf, type MapChoice, type MapTarget } from '../../../core/maps/map-choice.ts';
import { fillMissingMaps, placeImages, targetsAskingFor } from '../../../core/maps/place-images.ts';
import { mapsOf, type Material } from '../../../core/model/material.ts';
import { isFolder } from '../../../pipeline/files/disk-files.ts';
import type { Listing } from './listing.ts';
import { withChoice } from './overrule.ts';
import type { Stage } from './stage.ts';

/** The user's changes to the files that the model on show takes its maps from. */
export class MapChooser {
  private readonly stage: Stage;
  private readonly listing: Listing;

  constructor(stage: Stage, listing: Listing) {
    this.stage = stage;
    this.listing = listing;
  }

  /** Without a target, each image goes where its name says. */
  place(images: string[], target?: MapTarget): Promise<void> {
    return this.choose(target ? [{ ...target, file: images[0] }] : placeImages(this.materials, images));
  }

  fillMissing(images: string[]): Promise<void> {
    return this.choose(fillMissingMaps(this.materials, images));
  }

  /** Whether folders that were handed over to be opened can only be meant for `findMissing`. */
  async wants(paths: string[]): Promise<boolean> {
    return this.missingMapCount > 0 && paths.every(isFolder) && !(await this.listing.holdsModels(paths));
  }

  async findMissing(paths: string[]): Promise<void> {
    const images = [...paths.filter(isImagePath), ...(await this.listing.imagesIn(paths.filter(isFolder)))];
    const choices = fillMissingMaps(this.materials, images);
    if (choices.length === 0) throw new InputError('none of the missing maps is in this folder', { file: paths[0] });
    const text = `Found ${choices.length} of ${countOf(this.missingMapCount, 'missing map')}`;
    await this.choose(choices);
    this.stage.report([], { notice: { text } });
  }

  async relink(asked: string, file: string): Promise<void> {
    const companion = this.stage.latest?.askedFiles.companions.find((each) => each.asked === asked);
    if (companion && mayStandFor(companion, file)) return this.stage.link(asked, file);
    if (companion || !isImagePath(file)) {
      const kind = companion ? `a .${extensionOf(companion.names[0])} file` : `an image (${IMAGE_FORMAT_NAMES})`;
      throw new InputError(`this cannot stand for "${asked}", which is ${kind}`, { file });
    }
    await this.choose(targetsAskingFor(this.materials, asked).map((target) => ({ ...target, file })));
  }

  /** Gives a slot back to the model. A choice made for all materials stays on the others. */
  async reset(target: MapTarget): Promise<void> {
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

  private get materials(): Material[] {
    return this.stage.shown?.materials ?? [];
  }

  private get missingMapCount(): number {
    return this.materials.flatMap(mapsOf).filter(([, { found }]) => found === null).length;
  }

  private async choose(choices: MapChoice[]): Promise<void> {
    if (choices.length > 0) await this.stage.chooseMaps(choices.reduce(withChoice, this.stage.shown?.edits.maps ?? []));
  }
}
