import { readdirSync } from 'node:fs';
import { join } from 'pathe';
import { hasEffectExtension } from '../../../core/effects/dialects.ts';
import { withEntry, type CastMember, type Tuning } from '../../../core/effects/tuning.ts';
import { centreOf } from '../../../core/model/bounds.ts';
import { sampleFolder } from './user-data.ts';
import type { Stage } from './stage.ts';

/** The paths of the effects that come with Drydock. */
export function listGallery(): string[] {
  const folder = sampleFolder('effects');
  return readdirSync(folder)
    .filter(hasEffectExtension)
    .map((name) => join(folder, name));
}

/** The user's changes to the scene's objects and their effects. Each is to the object that is picked. */
export class Casting {
  private readonly stage: Stage;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** The values set for one effect mean nothing to another, so only the object's place stays. */
  async setEffect(effect: string | undefined): Promise<void> {
    const { objects, tuning, picked } = this.current;
    const fresh = withEntry(tuning, picked, {}).with(picked, { position: tuning.at(picked)?.position });
    await this.stage.recast(withEntry(objects, picked, { effect, textures: undefined }), {
      tuning: fresh,
      view: 'final',
    });
  }

  async setTexture(name: string, file: string | undefined): Promise<void> {
    const { objects, picked } = this.current;
    const others = Object.entries(objects.at(picked)?.textures ?? {}).filter(([other]) => other !== name);
    await this.stage.recast(
      withEntry(objects, picked, {
        textures: Object.fromEntries(file === undefined ? others : [...others, [name, file]]),
      }),
      {},
    );
  }

  /** It is put beside the others, and picked. */
  async addObject(model: string): Promise<void> {
    const { objects, tuning } = this.current;
    const object = Math.max(1, objects.length);
    await this.stage.recast(withEntry(objects, object, { model }), { object });
    const { model: scene, objects: shown = [] } = this.stage.store.state;
    const [lead, added] = [scene?.summary.bounds, shown.at(object)?.model?.summary.bounds];
    if (!lead || !added) return;
    const rightEdges = shown.slice(0, object).map((other, at) => {
      const [offset = 0] = tuning.at(at)?.position ?? [];
      return (other.model?.summary.bounds ?? lead).max[0] + offset;
    });
    const gap = (added.max[0] - added.min[0]) / 10;
    const position: Tuning['position'] = [
      Math.max(...rightEdges) + gap - added.min[0],
      lead.min[1] - added.min[1],
      centreOf(lead)[2] - centreOf(added)[2],
    ];
    await this.stage.change({ tuning: withEntry(tuning, object, { position }) }, false);
  }

  async removeObject(): Promise<void> {
    const { objects, tuning, picked } = this.current;
    if (picked > 0)
      await this.stage.recast(objects.toSpliced(picked, 1), { tuning: tuning.toSpliced(picked, 1), object: 0 });
  }

  private get current(): { objects: CastMember[]; tuning: Tuning[]; picked: number } {
    const { shown, settings } = this.stage;
    const objects = shown?.edits.objects ?? [];
    return { objects, tuning: settings.tuning, picked: settings.object < objects.length ? settings.object : 0 };
  }
}
