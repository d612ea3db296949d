import { describe, expect, test } from 'vitest';
import { drydock } from '../support/cli.ts';
import { fuzz, PROGRAM_FAULT } from '../support/damage.ts';
import { memoryFiles, tempFolder } from '../support/files.ts';
import { IMAGES, MODELS, SKYBOXES } from '../robust/samples.ts';
import { useImage, useModel, useSkybox } from '../robust/uses.ts';

describe.each([
  ['model', MODELS, useModel],
  ['image', IMAGES, useImage],
  ['skybox', SKYBOXES, useSkybox],
])('a damaged %s is used, or refused with its cause', (_, samples, use) => {
  test.each(Object.entries(samples))('%s', { timeout: 600_000 }, async (_name, { files, seal }) => {
    const entries = Object.entries(files).map(([name, content]) => [`/art/${name}`, content] as const);
    const [[opened], [damaged, sound]] = [entries[0], entries[entries.length - 1]];
    const useWith = (content: string | Uint8Array) =>
      use(opened, memoryFiles({ ...Object.fromEntries(entries), [damaged]: content }));
    await useWith(sound);
    await fuzz(sound, (bytes) => {
      seal?.(bytes);
      return useWith(bytes);
    });
  });
});

test('the command names each file that is cut short, and exits with 1', async () => {
  const stumps = Object.values({ ...MODELS, ...IMAGES }).flatMap(({ files }, index) => {
    const [[name, content], ...others] = Object.entries(files);
    return others.length > 0 ? [] : [[`${index}${name}`, content.slice(0, content.length / 4)] as const];
  });
  const names = stumps.map(([name]) => name);
  const { status, stderr } = await drydock(['check', ...names], tempFolder(Object.fromEntries(stumps)));
  expect(status).toBe(1);
  expect(stderr).not.toMatch(PROGRAM_FAULT);
  const errors = stderr.split('\n').filter((line) => line.includes(' error: '));
  expect(errors.map((line) => line.split(':')[0])).toEqual(names);
});
