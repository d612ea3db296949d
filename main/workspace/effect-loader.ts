import { isDeepStrictEqual } from 'node:util';
import { basename } from 'pathe';
import { warning, type Diagnostic } from '../../core/diagnostic.ts';
import type { Effect } from '../../core/effects/effect.ts';
import { filesOf, makesCube, samplerTypesOf } from '../../core/effects/texture-files.ts';
import type { CastMember, Tuning } from '../../core/effects/tuning.ts';
import type { LoadedEffect } from '../../core/protocol.ts';
import { stampOf, statOf, type Dependencies } from '../files/disk-files.ts';
import type { EffectReading, EffectRequest } from './effect-task.ts';
import { ImageCache } from './image-cache.ts';
import type { Pass } from './pass.ts';
import type { Outcome } from './tasks.ts';

let nextKey = 0;

/** One object's effect and its textures. A broken save leaves the last good effect in place. */
export class EffectLoader {
  loaded?: LoadedEffect;
  private good?: { effect: Effect; names: string[]; isPartial: boolean; key: string; bytes: Uint8Array };
  private request?: EffectRequest;
  private reading?: Outcome<EffectReading>;
  private warnings: Diagnostic[] = [];
  private readonly images = new ImageCache();

  get dependencies(): Dependencies[] {
    return [this.reading, ...this.images.all].flatMap((each) => each?.dependencies ?? []);
  }

  get diagnostics(): Diagnostic[] {
    const errors = [this.reading, ...this.images.all].flatMap((each) => each?.error ?? []);
    return [...errors, ...(this.reading?.value?.diagnostics ?? []), ...this.warnings];
  }

  get blobs(): [string, Uint8Array][] {
    return this.good ? [[this.good.key, this.good.bytes], ...this.images.blobs] : [];
  }

  get readsTangents(): boolean {
    return (
      this.good?.effect.techniques.some(({ passes }) =>
        passes.some(({ program }) => /\bin\b[\w ]* tangent;/.test(program.vertex.text)),
      ) ?? false
    );
  }

  async update(
    { effect: file, textures: chosen = {}, worn }: CastMember & Pick<EffectRequest, 'worn'>,
    tuning: Tuning,
    root: string | undefined,
    pass: Pass,
  ): Promise<void> {
    const request =
      file === undefined ? undefined : { file, root, name: tuning.effect, choices: tuning.choices ?? {}, worn };
    if (file !== this.request?.file) [this.good, this.reading] = [undefined, undefined];
    if (
      request &&
      (!this.reading || !isDeepStrictEqual(request, this.request) || pass.isStale(this.reading.dependencies))
    )
      await this.read(request, pass);
    this.request = request;

    const { effect, key = '', names = [] } = this.good ?? {};
    const parameters = effect?.parameters ?? [];
    const types = effect && samplerTypesOf(effect);
    const slots = parameters.flatMap((parameter) => {
      if (parameter.kind !== 'texture') return [];
      const owner = parameter.sameImageAs ?? parameter.name;
      const isChosen = Object.hasOwn(chosen, owner);
      const paths = isChosen ? [chosen[owner]] : filesOf(parameter).flatMap(({ found }) => found ?? []);
      return paths.map((path) => ({ name: parameter.name, path, isChosen }));
    });
    const images = await this.images.update(
      slots.map(({ name, path }) => ({ path, isLayered: /Cube|3D/.test(types?.get(name) ?? '') })),
      pass,
    );
    this.loaded =
      effect && file
        ? { key, file, names, textures: slots.map((slot, at) => ({ ...slot, image: images[at].image?.handle })) }
        : undefined;

    const known = parameters.map(({ name }) => name);
    const strays = effect
      ? [...Object.keys(chosen), ...Object.keys(tuning.values ?? {})].filter((name) => !known.includes(name))
      : [];
    const misfits = known.filter((name) => {
      const own = this.loaded?.textures.flatMap((each) => (each.name === name && each.image) || []) ?? [];
      return types?.get(name) === 'samplerCube' && own.length > 0 && !makesCube(own);
    });
    this.warnings = [
      ...strays.map((name) => `"${name}" is set, but the effect has only ${known.join(', ') || 'fixed values'}`),
      ...misfits.map((name) => `"${name}" needs a cube map or six squares of one size, so the sky stands in`),
    ].map((message) => warning(message, { file: file ?? '' }));
  }

  private async read(request: EffectRequest, pass: Pass): Promise<void> {
    const before = this.reading?.dependencies ?? new Map<string, string>();
    const changed = [...before]
      .filter(([path, stamp]) => statOf(path)?.isFile() && stampOf(statOf(path)) !== stamp)
      .map(([path]) => path);
    this.reading = await pass.run('readEffect', request, request.file);
    const { effect, names = [], isPartial = true } = this.reading.value ?? {};
    if (isPartial && this.good && !this.good.isPartial) return;
    if (!effect) {
      if (request.worn && !isPartial) this.good = undefined;
      return;
    }
    for (const path of changed) pass.filesRead.add(basename(path));
    const isSame = isDeepStrictEqual(effect, this.good?.effect);
    this.good =
      isSame && this.good
        ? { ...this.good, names, isPartial }
        : { effect, names, isPartial, key: `effect-${nextKey++}`, bytes: Buffer.from(JSON.stringify(effect)) };
  }
}
