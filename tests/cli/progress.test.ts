import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withProgress } from '../../main/cli/terminal.ts';
import { squareAse } from '../support/ase.ts';
import { CLI, drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';

test.each(['SIGINT', 'SIGTERM'] as const)('%s cancels the check of a folder', async (signal) => {
  const cwd = tempFolder(Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`${at}.ase`, squareAse()])));
  const child = spawn(process.execPath, [CLI, 'check', '.'], { cwd });
  child.stdout.once('data', () => child.kill(signal));
  expect(await once(child, 'close')).toEqual([130, null]);
});

test('check says that a file is not there, and not that its kind is unknown', async () => {
  expect(await drydock(['check', 'gone'], tempFolder())).toMatchObject({
    status: 1,
    stderr: 'gone: error: there is no such file or folder [no-such-file]\n',
  });
});

test('on a terminal the bar comes back after a line of text, and is gone at the end', async () => {
  const { isTTY } = process.stderr;
  process.stderr.isTTY = true;
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => {
    process.stderr.isTTY = isTTY;
    write.mockRestore();
  });
  await withProgress('Checking', async ({ onProgress, clear }) => {
    onProgress(0.5);
    clear();
    onProgress(0.5);
  });
  const [bar, erase] = [expect.stringMatching(/^\rChecking █{12}░{13} 50%/), '\r\x1b[K'];
  expect(write.mock.calls.map(([text]) => text)).toEqual([bar, erase, bar, erase]);
});
