import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { diff } from '../../core/recipe/patch.ts';
import { DEFAULT_RECIPE, withSettings } from '../../core/recipe/recipe.ts';
import { texturedSquareAse } from '../support/ase.ts';
import { tempFolder } from '../support/files.ts';
import { startServer } from '../support/server.ts';

async function start() {
  const folder = tempFolder({
    'open/ship.ase': texturedSquareAse('notes.png'),
    'open/notes.png': 'private words',
    'other/secret.ase': texturedSquareAse('a.png'),
  });
  const server = await startServer(['open/ship.ase'], folder);
  onTestFinished(() => server.stop());
  const { port, pathname: prefix } = new URL(server.url);
  /** Unlike `fetch`, this sends the path and the headers as they are given. */
  const statusOf = (path: string, headers = {}) =>
    new Promise((resolve) =>
      request({ host: '127.0.0.1', port, path, headers }, (reply) => resolve(reply.resume().statusCode)).end(),
    );

  const { stateWhen } = server;
  return { folder, url: server.url, port, prefix, statusOf, stateWhen };
}

test('needs its token, its own Host and its own Origin', async () => {
  const { url, port, prefix, statusOf } = await start();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  expect(await statusOf(prefix)).toBe(200);
  expect(await statusOf(prefix, { origin: `http://127.0.0.1:${port}` })).toBe(200);
  for (const path of ['/', '/events', `/${'x'.repeat(32)}/`]) expect(await statusOf(path)).toBe(403);
  for (const headers of [{ host: `rebound.example:${port}` }, { origin: 'http://other.example' }, { origin: 'null' }]) {
    expect(await statusOf(prefix, headers)).toBe(403);
  }
});

test('serves no file by its path', async () => {
  const { folder, prefix, statusOf } = await start();
  const paths = [
    '../cli.js',
    '..%2Fcli.js',
    '..%5Ccli.js',
    '%252e%252e%252fcli.js',
    '..\\cli.js',
    'index.html%00.js',
    '%c0%ae%c0%ae/cli.js',
    'blob/__proto__',
    '%2e%2e/%2e%2e/package.json',
    `blob/${encodeURIComponent(`${folder}/open/ship.ase`)}`,
  ];
  for (const path of paths) expect(await statusOf(prefix + path)).toBeOneOf([400, 404]);
});

test('a map that is no image is neither served nor quoted', async () => {
  const state = await (await start()).stateWhen(({ model }) => model);
  expect(state.model?.materials[0].maps.diffuse?.image).toBeUndefined();
  expect(JSON.stringify(state)).not.toContain('private');
});

test('only the picker brings in a path that the user has not opened', async () => {
  const { folder, url, stateWhen } = await start();
  await stateWhen(({ model }) => model);
  const post = (command: object) => fetch(`${url}command`, { method: 'POST', body: JSON.stringify(command) });
  const patch = diff(DEFAULT_RECIPE, withSettings(DEFAULT_RECIPE, { skybox: `${folder}/other/sky_0.png` }));
  await post({ type: 'edit', model: `${folder}/open/ship.ase`, patch });
  await post({ type: 'open', path: `${folder}/other/secret.ase` });
  const { model, settings, diagnostics } = await stateWhen(() => true);
  expect([model?.path, settings.skybox]).toEqual([`${folder}/open/ship.ase`, 'grey']);
  expect(diagnostics[0].message).toContain('not among the files');
  expect((await post({ type: 'view', settings: { view: 'much' } })).status).toBe(400);
});
