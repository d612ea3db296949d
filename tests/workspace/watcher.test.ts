import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { DependencyWatcher } from '../../pipeline/files/watcher.ts';
import { tempFolder, writeFiles } from '../support/files.ts';

afterEach(() => void vi.useRealTimers().unstubAllEnvs());

const SAVES_HEARD = 6;

const watchCount = () => process.getActiveResourcesInfo().filter((kind) => kind === 'FSEventWrap').length;

/** Its poll runs only when the test moves the clock, so whatever else it hears came as an event. */
function startWatcher(folder: string) {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const onChange = vi.fn<() => void>();
  const watcher = new DependencyWatcher(onChange);
  onTestFinished(() => watcher.close());
  return {
    watcher,
    follow(...names: string[]) {
      const files = new DiskFiles();
      for (const name of names) files.exists(`${folder}/${name}`);
      watcher.follow([files.dependencies], [folder]);
    },
    /** Saves until it has been heard more often than the start of a watch, which compares the stamps once, explains. */
    async hears(name: string, afterEachSave?: () => void) {
      onChange.mockClear();
      // `expect.poll` would move the clock.
      for (const end = Date.now() + 20_000; onChange.mock.calls.length < SAVES_HEARD && Date.now() < end;) {
        writeFiles(folder, { [name]: String(Math.random()) });
        afterEachSave?.();
        await sleep(5);
      }
      expect(onChange.mock.calls.length).toBeGreaterThanOrEqual(SAVES_HEARD);
    },
  };
}

test.each(['art~', 'art [v2] (final) *', '.hidden'])('hears a save in the folder "%s"', async (name) => {
  const { follow, hears } = startWatcher(tempFolder({ [`${name}/a.ase`]: '' }));
  follow(`${name}/a.ase`);
  await hears(`${name}/a.ase`);
});

test('hears a save where a link leads', async () => {
  const folder = tempFolder({ 'store/a.png': '', 'art/b': '' });
  symlinkSync('../store/a.png', `${folder}/art/a.png`);
  const { follow, hears } = startWatcher(folder);
  follow('art/a.png');
  await hears('store/a.png');
});

test('goes on hearing a folder when its parent is dropped, or when it is made again, and gives back its watches', async () => {
  const folder = tempFolder({ a: '', 'art/b': '' });
  const { watcher, follow, hears } = startWatcher(folder);
  follow('a', 'art/b');
  await hears('a');
  follow('art/b');
  await hears('art/b');
  rmSync(`${folder}/art`, { recursive: true });
  mkdirSync(`${folder}/art`);
  follow('art/b');
  await hears('art/b');
  await watcher.close();
  follow('a');
  // Once a watch that began later is heard, this one would have begun too.
  const later = startWatcher(folder);
  later.follow('a');
  await later.hears('a');
  await later.watcher.close();
  await expect.poll(watchCount).toBe(0);
});

test.each([
  ['CHOKIDAR_USEPOLLING', '1'],
  ['CHOKIDAR_INTERVAL', 'often'],
])('its own poll still finds a save with %s=%s', async (name, value) => {
  vi.stubEnv(name, value);
  const { follow, hears } = startWatcher(tempFolder({ a: '' }));
  follow('a');
  await hears('a', () => vi.advanceTimersByTime(250));
});
