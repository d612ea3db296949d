import { isDeepStrictEqual } from 'node:util';
import { warning, type Diagnostic } from '../../../core/diagnostic.ts';
import { techniqueOf, type Effect, type Failure } from '../../../core/effects/effect.ts';
import { filesOf, makesCube, samplerTypesOf } from '../../../core/effects/texture-files.ts';
import type { Tuning } from '../../../core/effects/tuning.ts';
import type { LoadedEffect } from '../../../core/protocol.ts';
import { didYouMean, noSuchName } from '../../../core/suggest.ts';
import { stampOf, statOf, type Dependencies } from '../../../pipeline/files/disk-files.ts';
import type { EffectReading, EffectRequest, EffectSource } from '../threads/effect-task.ts';
import { ImageCache } from './image-cache.ts';
import type { Reading } from './reading.ts';
import type { Outcome } from '../threads/task.ts';

type Slot = LoadedEffect['textures'][number];
type Stray = LoadedEffect['strays'][number];

let nextKey = 0;

/** One object's effect and its textures. A broken save leaves the last good effect in place. */
export class EffectLoader {
  loaded?: LoadedEffect;
  private request?: EffectRequest;
  private latest?: Outcome<EffectReading>;
  /** With the name that was asked for. */
  private shown?: EffectReading & { name?: string };
  /** The errors that keep the latest reading from being shown. */
  private errors?: Diagnostic[];
  private json?: { key: string; bytes: Uint8Array };
  private warnings: Diagnostic[] = [];
  private readonly images = new ImageCache();

  get dependencies(): Dependencies[] {
    return [this.latest, ...this.images.all].flatMap((each) => each?.dependencies ?? []);
  }

  get diagnostics(): Diagnostic[] {
    const errors = [this.latest, ...this.images.all].flatMap((each) => each?.error ?? []);
    return [...errors, ...(this.errors ?? this.latest?.value?.diagnostics ?? []), ...this.warnings];
  }

  get blobs(): [string, Uint8Array][] {
    return this.json ? [[this.json.key, this.json.bytes], ...this.images.blobs] : [];
  }

  get readsTangents(): boolean {
    const passes = this.shown?.effect?.techniques.flatMap((technique) => technique.passes) ?? [];
    return passes.some(({ program }) => program.attributes.includes('tangent'));
  }

  async update(source: EffectSource | undefined, tuning: Tuning, pass: Reading): Promise<void> {
    const request = source && { ...source, name: tuning.effect, choices: tuning.choices ?? {} };
    if (request?.file !== this.request?.file) this.latest = this.shown = this.json = undefined;
    const isCurrent =
      this.latest && isDeepStrictEqual(request, this.request) && !pass.isStale(this.latest.dependencies);
    const changed = request && !isCurrent ? await this.read(request, pass) : [];
    this.request = request;
    this.show(tuning);
    if (!this.errors && this.latest?.value?.effect) for (const path of changed) pass.noteRead(path);

    const { effect } = this.shown ?? {};
    const textures = await this.loadTextures(effect, tuning, pass);
    // A file that cannot be read at all names nothing.
    const names = [this.latest?.value, this.shown].find((each) => each?.names.length)?.names ?? [];
    const strays = effect ? straysIn(tuning, effect) : [];
    this.loaded = source && this.json && { key: this.json.key, file: source.file, names, strays, textures };
    const messages = effect ? [...strays.map((stray) => wordingOf(stray, effect)), ...misfitsIn(textures, effect)] : [];
    this.warnings = messages.map((message) => warning(message, { file: source?.file ?? '' }));
  }

  /** Gives the files that have changed since the reading before. */
  private async read(request: EffectRequest, pass: Reading): Promise<string[]> {
    const changed = [...(this.latest?.dependencies ?? [])].flatMap(([path, stamp]) => {
      const stats = statOf(path);
      return stats?.isFile() && stampOf(stats) !== stamp ? path : [];
    });
    this.latest = await pass.run('readEffect', request, request.file);
    return changed;
  }

  /** Moves on to the latest reading, unless a part of what is on show fails in that. */
  private show({ effect: name, technique }: Tuning): void {
    const [reading, shown] = [this.latest?.value, this.shown?.effect];
    const isAnother = reading?.effect && name !== this.shown?.name;
    const lost = shown && !isAnother ? reading?.failures.filter((each) => spoils(each, shown, technique)) : [];
    this.errors = lost?.at(0) && lost.flatMap(({ diagnostics }) => diagnostics);
    if (!reading || this.errors) return;
    const { effect } = reading;
    if (!isDeepStrictEqual(effect, shown))
      this.json = effect && { key: `effect-${nextKey++}`, bytes: Buffer.from(JSON.stringify(effect)) };
    this.shown = { ...reading, name };
  }

  private async loadTextures(effect: Effect | undefined, { textures = {} }: Tuning, pass: Reading): Promise<Slot[]> {
    const types = effect && samplerTypesOf(effect);
    const slots = (effect?.parameters ?? []).flatMap((parameter) => {
      if (parameter.kind !== 'texture') return [];
      const owner = parameter.sameImageAs ?? parameter.name;
      const isChosen = Object.hasOwn(textures, owner);
      const paths = isChosen ? [textures[owner]] : filesOf(parameter).flatMap(({ found }) => found ?? []);
      return paths.map((path) => ({ name: parameter.name, path, isChosen }));
    });
    const requests = slots.map(({ name, path }) => ({ path, isLayered: /Cube|3D/.test(types?.get(name) ?? '') }));
    const images = await this.images.update(requests, pass);
    return slots.map((slot, at) => ({ ...slot, image: images[at].image?.handle }));
  }
}

function spoils({ path }: Failure, effect: Effect, technique: string | undefined): boolean {
  const { name, passes } = techniqueOf(effect, technique);
  return passes.some(({ madeFrom = [effect.name, name] }) => path.every((part, at) => part === madeFrom[at]));
}

function namesIn({ parameters, techniques, choices }: Effect, kind: Stray['kind']): string[] {
  return { value: parameters, texture: parameters, technique: techniques, choice: choices }[kind].map(
    ({ name }) => name,
  );
}

function straysIn({ technique, choices = {}, values = {}, textures = {} }: Tuning, effect: Effect): Stray[] {
  const lacking = (kind: Stray['kind'], asked: string[]): Stray[] =>
    asked.filter((name) => !namesIn(effect, kind).includes(name)).map((name) => ({ kind, name }));
  return [
    ...lacking('texture', Object.keys(textures)),
    ...lacking('value', Object.keys(values)),
    ...lacking('technique', technique ? [technique] : []),
    ...lacking('choice', Object.keys(choices)),
  ];
}

function wordingOf({ kind, name }: Stray, effect: Effect): string {
  const known = namesIn(effect, kind);
  if (kind === 'technique' || kind === 'choice') return noSuchName(kind, name, 'effect', known);
  return `"${name}" is set, but the effect has only ${known.join(', ') || 'fixed values'}${didYouMean(name, known)}`;
}

function misfitsIn(textures: Slot[], effect: Effect): string[] {
  return [...samplerTypesOf(effect)].flatMap(([name, type]) => {
    const own = textures.filter((each) => each.name === name).flatMap(({ image }) => image ?? []);
    const isMisfit = type === 'samplerCube' && own.length > 0 && !makesCube(own);
    return isMisfit ? [`"${name}" needs a cube map or six squares of one size, so the sky stands in`] : [];
  });
}
