import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { CLI } from '../support/cli.ts';
import { NODE } from '../support/system.ts';

/** A Windows program that runs until it is stopped, or until the test ends. */
function start(args: string[], cwd?: string) {
  const child = spawn(NODE, args, { cwd });
  const ended = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  async function stop() {
    child.kill('SIGKILL');
    await ended;
  }
  onTestFinished(stop);
  return { stop, says: (text: string) => expect.poll(() => output, { interval: 10 }).toContain(text) };
}

export async function startWatching(args: string[], cwd?: string) {
  const watcher = start([CLI, 'convert', ...args, '--watch'], cwd);
  await watcher.says('Watching');
  return watcher;
}

/** As an engine does: others may read the file too, but under Wine nobody may replace it. */
export async function holdForReading(file: string) {
  const reader = start(['-e', 'fs.openSync(process.argv[1]); console.log("open"); setInterval(() => {}, 1e6)', file]);
  await reader.says('open');
  return reader.stop;
}

/** libuv's flag for opening a file that nobody else may open. */
const EXCLUSIVE = 0x10000000;

/** As 3ds Max does: the file is locked from before its new content is written until some time after. */
export async function saveSlowly(file: string, content: string, lockedMs = 1500) {
  const script = `const [, file, content] = process.argv;
    fs.writeSync(fs.openSync(file, fs.constants.O_RDWR | fs.constants.O_TRUNC | ${EXCLUSIVE}), content);
    console.log('saved');
    setTimeout(() => {}, ${lockedMs})`;
  const saver = start(['-e', script, file, content]);
  await saver.says('saved');
  return saver;
}
