import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import type { ShellBridge } from '../../core/commands.ts';
import { FILE_TYPES } from '../../main/electron/file-types.ts';
import { installerSteps } from '../../main/electron/windows-installer.ts';
import { MODEL_EXTENSIONS } from '../../core/formats/model-formats.ts';
import { squareAse } from '../support/ase.ts';
import { drydock, REPOSITORY } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { startApp } from './start-app.ts';

test("the fake keeps to Electron's own types", () => {
  const tsc = [
    `${REPOSITORY}/node_modules/typescript/bin/tsc`,
    '--project',
    `${import.meta.dirname}/tsconfig.fake.json`,
  ];
  expect(spawnSync(process.execPath, tsc, { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});

test('opens the sample ship in a locked-down window', async () => {
  const { seen, shown, ask } = await startApp();
  const [window] = seen.windows;
  expect(await shown()).toMatch(/corvette\.ase$/);
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(readFileSync(window.options.webPreferences!.preload!, 'utf8').match(/require\(.*?\)/g)).toEqual([
    'require("electron")',
  ]);
  expect(seen.schemes).toEqual([
    { scheme: 'drydock', privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  expect(seen.switches).toContain('enable-unsafe-swiftshader');

  const page = await ask(window.url);
  expect(page.headers.get('Content-Type')).toContain('text/html');
  expect(page.headers.get('Content-Security-Policy')).toContain("script-src 'self'");
});

test('refuses other origins, navigation, new windows and permissions', async () => {
  const { seen, ask } = await startApp();
  expect((await ask('drydock://other/events')).status).toBe(403);
  expect((await ask('drydock://app/events', { initiatorOrigin: 'https://other.example' })).status).toBe(403);
  const [preventDefault, answer] = [vi.fn(), vi.fn()];
  seen.windows[0].webContents.emit('will-navigate', { preventDefault });
  seen.permit!({} as never, 'media', answer, {} as never);
  expect([preventDefault.mock.calls.length, answer.mock.calls]).toEqual([1, [[false]]]);
  expect(seen.windows[0].onOpen!({} as never)).toEqual({ action: 'deny' });
});

test('shows a file that arrives before ready, and one from a second instance', async () => {
  const { events, folder, shown } = await startApp({
    beforeReady: (fake, at) => fake.events.emit('open-file', { preventDefault() {} }, `${at}/a.ase`),
  });
  expect(await shown()).toBe(`${folder}/a.ase`);
  events.emit('second-instance', {}, ['reordered'], '/', { paths: [`${folder}/b & c.ase`] });
  await expect.poll(shown).toBe(`${folder}/b & c.ase`);
});

test('a second instance quits without a window', async () => {
  const { seen } = await startApp({ isFirstInstance: false });
  expect([seen.status, seen.windows]).toEqual([0, []]);
});

test('a command gets a window with its flags, though another is open', async () => {
  const launch = { paths: ['shape:cube'], options: { settings: { dirt: 1 } } };
  const { state } = await startApp({ isFirstInstance: false, env: { DRYDOCK_LAUNCH: JSON.stringify(launch) } });
  expect(await state()).toMatchObject({ model: { path: 'shape:cube' }, settings: { dirt: 1 } });
});

test('opens a file that a file manager names by its URL', async () => {
  const { folder, shown } = await startApp({ argv: (at) => [`file://${at}/b%20%26%20c.ase`] });
  expect(await shown()).toBe(`${folder}/b & c.ase`);
});

test('offers to reload a page that has crashed', async () => {
  const [window] = (await startApp()).seen.windows;
  window.webContents.emit('render-process-gone', {}, { reason: 'oom' });
  await expect.poll(() => window.reloads).toBe(1);
});

test("the Windows installer's own starts open no window", async () => {
  const { seen } = await startApp({ argv: () => ['--squirrel-obsolete', '0.1.0'] });
  expect([seen.status, seen.windows]).toEqual([0, []]);
});

test('on Windows, installing adds Drydock to "Open with", and removing takes away only that', () => {
  const home = 'C:\\Users\\A B\\drydock';
  const [added, removed] = ['install', 'uninstall'].map((event) =>
    installerSteps(`${home}\\app-0.1.0\\drydock.exe`, `--squirrel-${event}`)!.map((step) => step.join('|')),
  );
  const classes = String.raw`HKCU\Software\Classes`;
  expect(added).toEqual(
    expect.arrayContaining([
      String.raw`${home}\Update.exe|--createShortcut=drydock.exe`,
      String.raw`reg|add|${classes}\Drydock.Model\shell\open\command|/ve|/d|"${home}\drydock.exe" "%1"|/f`,
      String.raw`reg|delete|HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\drydock|/f`,
      String.raw`reg|add|${classes}\.ase\OpenWithProgids|/v|Drydock.Model|/f`,
    ]),
  );
  expect(removed).toContain(String.raw`reg|delete|${classes}\.ase\OpenWithProgids|/v|Drydock.Model|/f`);
  expect(removed.slice(1).filter((step) => !step.endsWith('Drydock.Model|/f'))).toEqual([]);
  expect(installerSteps('drydock.exe', '--squirrel-firstrun')).toBeUndefined();
});

test('the app offers to open only what it can read', () => {
  expect(MODEL_EXTENSIONS).toEqual(expect.arrayContaining(FILE_TYPES.map(({ extension }) => extension)));
});

test('the menu opens, remembers and exports through the dialogs', async () => {
  const { seen, folder, shown, menuItem } = await startApp();
  seen.picks = [`${folder}/b & c.ase`];
  menuItem('Open Model…').click();
  await expect.poll(shown).toBe(`${folder}/b & c.ase`);
  await expect.poll(() => menuItem('Open Recent').submenu).toMatchObject([{ label: `${folder}/b && c.ase` }]);
  seen.picks = [`${folder}/out`];
  menuItem('Export').click();
  await expect.poll(() => existsSync(`${folder}/out.bin`)).toBe(true);
});

test("a drop opens by its path, and only from Drydock's own page", async () => {
  const { seen, folder, shown } = await startApp();
  const bridge = seen.exposed.drydockShell as ShellBridge;
  expect(await bridge.drop([new File([], 'no path.ase')], 'open')).toBe(false);
  expect(await bridge.drop([new File([], `${folder}/a.ase`)], 'open')).toBe(true);
  seen.senderUrl = 'https://other.example/';
  await expect(bridge.drop([new File([], `${folder}/b & c.ase`)], 'open')).rejects.toThrow('own page');
  expect(await shown()).toBe(`${folder}/a.ase`);
});

test('the command starts the binary when there is one, and hands it the paths and flags', async () => {
  const folder = tempFolder({ 'a.ase': squareAse(), electron: '#!/bin/sh\necho "$DRYDOCK_LAUNCH"\n' });
  chmodSync(`${folder}/electron`, 0o755);
  const { stdout, stderr } = await drydock(['a.ase', '--dirt', '1'], folder, {
    ELECTRON_OVERRIDE_DIST_PATH: folder,
    DISPLAY: ':0',
  });
  expect(stderr).toContain('in Electron');
  expect(JSON.parse(stdout)).toMatchObject({
    paths: [`${folder}/a.ase`],
    options: { settings: { dirt: 1 } },
  });
});
