import { isDeepStrictEqual } from 'node:util';
import { warning, type Diagnostic } from '../../../core/diagnostic.ts';
import type { Effect } from '../../../core/effects/effect.ts';
import { filesOf, makesCube, samplerTypesOf } from '../../../core/effects/texture-files.ts';
import type { Tuning } from '../../../core/effects/tuning.ts';
import type { LoadedEffect } from '../../../core/protocol.ts';
import { didYouMean, noSuchName } from '../../../core/suggest.ts';
import { stampOf, statOf, type Dependencies } from '../../../pipeline/files/disk-files.ts';
import type { EffectReading, EffectRequest, EffectSource } from '../threads/effect-task.ts';
import { ImageCache } from './image-cache.ts';
import type { Reading } from './reading.ts';
import type { Outcome } from '../threads/task.ts';

/** Files that the user has chosen, by texture parameter. */
type Chosen = Record<string, string>;

let nextKey = 0;

/** One object's effect and its textures. A broken save leaves the last good effect in place. */
export class EffectLoader {
  loaded?: LoadedEffect;
  private request?: EffectRequest;
  private latest?: Outcome<EffectReading>;
  private shown?: EffectReading;
  private json?: { key: string; bytes: Uint8Array };
  private warnings: Diagnostic[] = [];
  private readonly images = new ImageCache();

  get dependencies(): Dependencies[] {
    return [this.latest, ...this.images.all].flatMap((each) => each?.dependencies ?? []);
  }

  get diagnostics(): Diagnostic[] {
    const errors = [this.latest, ...this.images.all].flatMap((each) => each?.error ?? []);
    return [...errors, ...(this.latest?.value?.diagnostics ?? []), ...this.warnings];
  }

  get blobs(): [string, Uint8Array][] {
    return this.json ? [[this.json.key, this.json.bytes], ...this.images.blobs] : [];
  }

  get readsTangents(): boolean {
    const passes = this.shown?.effect?.techniques.flatMap((technique) => technique.passes) ?? [];
    return passes.some(({ program }) => /\bin\b[\w ]* tangent;/.test(program.vertex.text));
  }

  async update(source: EffectSource | undefined, chosen: Chosen, tuning: Tuning, pass: Reading): Promise<void> {
    const request = source && { ...source, name: tuning.effect, choices: tuning.choices ?? {} };
    if (request?.file !== this.request?.file) this.latest = this.shown = this.json = undefined;
    const isCurrent =
      this.latest && isDeepStrictEqual(request, this.request) && !pass.isStale(this.latest.dependencies);
    if (request && !isCurrent) await this.read(request, pass);
    this.request = request;

    const { effect, names = [] } = this.shown ?? {};
    const textures = await this.loadTextures(effect, chosen, pass);
    this.loaded = source && this.json && { key: this.json.key, file: source.file, names, textures };
    const messages = effect ? [...straysIn(tuning, chosen, effect), ...misfitsIn(textures, effect)] : [];
    this.warnings = messages.map((message) => warning(message, { file: source?.file ?? '' }));
  }

  private async read(request: EffectRequest, pass: Reading): Promise<void> {
    const changed = [...(this.latest?.dependencies ?? [])].filter(([path, stamp]) => {
      const stats = statOf(path);
      return stats?.isFile() && stampOf(stats) !== stamp;
    });
    this.latest = await pass.run('readEffect', request, request.file);
    const reading = this.latest.value;
    const isWorse = !reading || (reading.isBroken && this.shown?.isBroken === false);
    if (isWorse) return;
    const { effect } = reading;
    if (effect) for (const [path] of changed) pass.noteRead(path);
    if (!isDeepStrictEqual(effect, this.shown?.effect))
      this.json = effect && { key: `effect-${nextKey++}`, bytes: Buffer.from(JSON.stringify(effect)) };
    this.shown = reading;
  }

  private async loadTextures(
    effect: Effect | undefined,
    chosen: Chosen,
    pass: Reading,
  ): Promise<LoadedEffect['textures']> {
    const types = effect && samplerTypesOf(effect);
    const slots = (effect?.parameters ?? []).flatMap((parameter) => {
      if (parameter.kind !== 'texture') return [];
      const owner = parameter.sameImageAs ?? parameter.name;
      const isChosen = Object.hasOwn(chosen, owner);
      const paths = isChosen ? [chosen[owner]] : filesOf(parameter).flatMap(({ found }) => found ?? []);
      return paths.map((path) => ({ name: parameter.name, path, isChosen }));
    });
    const requests = slots.map(({ name, path }) => ({ path, isLayered: /Cube|3D/.test(types?.get(name) ?? '') }));
    const images = await this.images.update(requests, pass);
    return slots.map((slot, at) => ({ ...slot, image: images[at].image?.handle }));
  }
}

/** What the user has set that means nothing to this effect. */
function straysIn({ technique, choices = {}, values = {} }: Tuning, chosen: Chosen, effect: Effect): string[] {
  const [parameters, techniques, options] = [effect.parameters, effect.techniques, effect.choices].map((list) =>
    list.map(({ name }) => name),
  );
  const lacking = (known: string[], asked: string[]): string[] => asked.filter((name) => !known.includes(name));
  const listed = parameters.join(', ') || 'fixed values';
  return [
    ...lacking(parameters, Object.keys({ ...chosen, ...values })).map(
      (name) => `"${name}" is set, but the effect has only ${listed}${didYouMean(name, parameters)}`,
    ),
    ...lacking(techniques, technique ? [technique] : []).map((name) =>
      noSuchName('technique', name, 'effect', techniques),
    ),
    ...lacking(options, Object.keys(choices)).map((name) => noSuchName('choice', name, 'effect', options)),
  ];
}

function misfitsIn(textures: LoadedEffect['textures'], effect: Effect): string[] {
  return [...samplerTypesOf(effect)].flatMap(([name, type]) => {
    const own = textures.filter((each) => each.name === name).flatMap(({ image }) => image ?? []);
    const isMisfit = type === 'samplerCube' && own.length > 0 && !makesCube(own);
    return isMisfit ? [`"${name}" needs a cube map or six squares of one size, so the sky stands in`] : [];
  });
}
