import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { DependencyWatcher } from '../../pipeline/files/watcher.ts';
import { tempFolder, writeFiles } from '../support/files.ts';

afterEach(() => void vi.useRealTimers().unstubAllEnvs());

const watchCount = () => process.getActiveResourcesInfo().filter((kind) => kind === 'FSEventWrap').length;

/** Its poll runs only when the test moves the clock, so whatever else it hears came as an event. */
function startWatcher(folder: string) {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const onChange = vi.fn<() => void>();
  const watcher = new DependencyWatcher(onChange);
  onTestFinished(() => watcher.close());
  return {
    watcher,
    onChange,
    follow(...names: string[]) {
      const files = new DiskFiles();
      for (const name of names) files.exists(`${folder}/${name}`);
      watcher.follow([files.dependencies], [folder]);
    },
    async hears(name: string) {
      // A watch that has just begun compares the stamps once, which would pass for an event.
      await sleep(150);
      onChange.mockClear();
      writeFiles(folder, { [name]: String(Math.random()) });
      while (onChange.mock.calls.length === 0) await sleep(5);
      expect(onChange).toHaveBeenCalled();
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
  const [folder, before] = [tempFolder({ a: '', 'art/b': '' }), watchCount()];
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
  await sleep(50);
  expect(watchCount()).toBeLessThanOrEqual(before);
});

test.each([
  ['CHOKIDAR_USEPOLLING', '1'],
  ['CHOKIDAR_INTERVAL', 'often'],
])('its own poll still finds a save with %s=%s', async (name, value) => {
  vi.stubEnv(name, value);
  const folder = tempFolder({ a: '' });
  const { follow, onChange } = startWatcher(folder);
  follow('a');
  writeFiles(folder, { a: 'saved' });
  vi.advanceTimersByTime(250);
  await sleep(50);
  expect(onChange).toHaveBeenCalled();
});
