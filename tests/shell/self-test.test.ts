import { chmodSync, readdirSync } from 'node:fs';
import { setTimeout as timer } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findChromium } from '../../main/browser/chromium.ts';
import { mountOnLoopback } from '../../main/browser/loopback.ts';
import { selfTest } from '../../main/self-test/self-test.ts';
import { launchChromium } from '../support/chromium.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { loadShell } from './fake-electron.ts';

vi.mock('node:timers/promises', { spy: true });
const real = await vi.importActual<typeof import('node:timers/promises')>('node:timers/promises');

function program(name: string, script: string) {
  const folder = tempFolder({ [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(`${folder}/${name}`, 0o755);
  return folder;
}

function captureErrors() {
  const spies = (['error', 'log'] as const).map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  return () => spies[0].mock.calls.join('\n');
}

test("passes through the shell's own handler, with Chromium as its window, while another instance is open", async () => {
  const errors = captureErrors();
  const { fake, startShell } = await loadShell();
  const { seen } = fake;
  const mount = await mountOnLoopback(async (request) =>
    seen.handle!(new Request(`drydock://app${new URL(request.url).pathname}`, request)),
  );
  const browser = await launchChromium();
  onTestFinished(() => browser.close().then(() => mount.close()));
  const page = await browser.newPage({ viewport: { width: 900, height: 600 } });
  await page.addInitScript('window.drydockShell = {}');
  seen.isFirstInstance = false;
  seen.evaluate = async (script) => {
    if (page.url() === 'about:blank') await page.goto(mount.url);
    return page.evaluate(script);
  };
  const ended = startShell(['drydock', '--self-test'], {});
  fake.becomeReady();
  await ended;
  expect([errors(), seen.status]).toEqual(['', 0]);
});

test('the shell exits with 1 when its preload is missing', async () => {
  const errors = captureErrors();
  const { fake, startShell } = await loadShell();
  const ended = startShell(['drydock', '--self-test'], {});
  fake.becomeReady();
  await ended;
  expect([errors(), fake.seen.status]).toEqual([expect.stringContaining('the preload script did not run'), 1]);
});

test('the shell exits with 1 when the user quits during the test', async () => {
  const { fake, startShell } = await loadShell();
  void startShell(['drydock', '--self-test'], {});
  fake.electron.app.quit();
  expect(fake.seen.status).toBe(1);
});

test('fails when the window goes on showing the old map', async () => {
  const errors = captureErrors();
  let runOutOfTime: (value: undefined) => void;
  vi.mocked(timer).mockImplementation((ms, ...rest) =>
    ms === 15_000 ? new Promise((resolve) => (runOutOfTime = resolve)) : real.setTimeout(ms, ...rest),
  );
  onTestFinished(() => void vi.mocked(timer).mockReset());
  let revision = 0;
  async function stuckPage() {
    // Three looks come before the save.
    if (++revision === 8) runOutOfTime(undefined);
    return { revision: String(revision), middle: [90, 91, 92], corner: [64, 64, 64] };
  }
  expect(await selfTest(async () => stuckPage, 15)).toBe(false);
  expect(errors()).toMatch(/failed to see the reload: it did not happen in 15 s, and the middle pixel is 90,91,92$/);
});

test('the command fails without WebGL, and leaves nothing behind', async () => {
  const browser = `${program('browser', `exec "${findChromium()}" --disable-3d-apis "$@"`)}/browser`;
  const folder = tempFolder();
  const run = await drydock(['--self-test', '--browser'], folder, { CHROME_PATH: browser, DRYDOCK_DATA: folder });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('failed to start WebGL 2') });
  expect(readdirSync(folder)).toEqual([]);
});

test('the command fails without a browser', async () => {
  const folder = tempFolder();
  const run = await drydock(['--self-test', '--browser'], folder, { CHROME_PATH: `${folder}/none`, TMPDIR: folder });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringMatching(/failed to start the window: .*Chrom/) });
  expect(readdirSync(folder)).toEqual([]);
});

test('a failure in Electron is not hidden by a pass in the browser', async () => {
  const folder = program('electron', 'echo "$2"; exit 133');
  const run = await drydock(['--self-test'], folder, { ELECTRON_OVERRIDE_DIST_PATH: folder, DISPLAY: ':0' });
  expect(run).toMatchObject({ status: 1, stdout: '--self-test\n', stderr: expect.stringContaining('status 133') });
});
