import { resolve } from 'pathe';
import { afterAll, beforeAll } from 'vitest';
import type { Slot } from '../../core/model/material.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import { startHeadlessViewer, type HeadlessViewer } from '../../main/browser/headless-viewer.ts';
import { effectOverrides } from '../../main/cli/effect-flags.ts';
import { tempFolder, type Contents } from './files.ts';
import { readPicture } from './pictures.ts';

export interface Drawing extends Partial<Settings> {
  files?: Contents;
  maps?: Partial<Record<Slot, Uint8Array>>;
  /** One of `files`, or a whole path. With `set` and `textures` for its parameters, and `choices` for its dialect. */
  effect?: string;
  set?: Record<string, number[]>;
  textures?: Record<string, string>;
  choices?: Record<string, string>;
  request?: { isTransparent?: boolean; isLiverySheet?: boolean };
  livery?: string;
  pixels?: [width: number, height: number];
}

/** One browser for a test file, behind the same code as `drydock render`. */
export function useDrawing() {
  let viewer: HeadlessViewer;
  beforeAll(async () => void (viewer = await startHeadlessViewer()));
  afterAll(() => viewer.close());

  /** `model` is a shape, or one of `files`. The camera is orthographic and in front unless told otherwise. */
  return async function draw(
    model: string,
    {
      files = {},
      maps = {},
      pixels = [64, 64],
      request,
      livery,
      effect,
      set,
      textures = {},
      choices: taken,
      ...settings
    }: Drawing = {},
  ) {
    const folder = tempFolder({
      ...files,
      ...Object.fromEntries(Object.entries(maps).map(([slot, png]) => [`${slot}.png`, png])),
    });
    const choices = Object.keys(maps).map((slot) => ({ slot: slot as Slot, file: `${folder}/${slot}.png` }));
    if (settings.skybox && settings.skybox in files) settings.skybox = `${folder}/${settings.skybox}`;
    const paths = Object.fromEntries(Object.entries(textures).map(([name, file]) => [name, resolve(folder, file)]));
    const flags = {
      settings: { camera: 'front' as const, ortho: true, ...settings },
      maps: choices,
      livery,
      ...effectOverrides({ effect: effect && resolve(folder, effect), set, choose: taken }, paths),
    };
    const { images, diagnostics } = await viewer.draw(model in files ? `${folder}/${model}` : model, flags, {
      width: pixels[0],
      height: pixels[1],
      ...request,
    });
    if (!images) throw new Error(diagnostics[0].message);
    return readPicture(images[0]);
  };
}
