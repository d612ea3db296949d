import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';

/** Two starts beside an `electron` package whose installer ends in that way. */
function startTwice(ending: string) {
  const folder = tempFolder({ 'install.js': `console.log('42%'); console.error('no route'); ${ending}` });
  const script = `import('./main/electron/download.ts').then((it) => it.downloadElectronOnce(process.argv[1]))`;
  const start = () =>
    spawnSync(process.execPath, ['--import=tsx', '-e', script, folder], { cwd: REPOSITORY, encoding: 'utf8' });
  return [start(), start()];
}

const SHOWN = { stdout: '', stderr: expect.stringMatching(/Downloading Electron.*\n42%\nno route\n/) };

test.each([
  ['fails', 'process.exitCode = 1'],
  ['is stopped', 'process.kill(process.ppid); process.kill(process.pid)'],
])('a download that %s shows its output, and does not hold up the next start', (_, ending) => {
  expect(startTwice(ending)).toMatchObject([SHOWN, { status: 0, stderr: '' }]);
});

test('a download that worked is made again when the binary has gone', () => {
  expect(startTwice('')).toMatchObject([SHOWN, SHOWN]);
});
