import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

/** A shell with nothing to do is kept this long, since writes come in runs. */
const IDLE_MS = 1000;

/** Clause 3 is the functions `undo3` and `finish3`. A line that is cut short is a syntax error, and does not count. */
const PREAMBLE = `trap 'at=0; while [ $at -lt $count ]; do "$action$at"; at=$((at + 1)); done' EXIT; count=0 action=undo`;

/** Programs with their arguments. Each runs only if the one before succeeds. */
type Commands = string[][];

const quoted = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`;
const scriptOf = (commands: Commands): string => commands.map((words) => words.map(quoted).join(' ')).join(' && ');

/**
 * What is to be done if this thread ends now. A process that is killed outright cannot clean up, so a shell waits on
 * a pipe from it, and does that when the pipe closes. Windows has no such shell.
 */
export class Will {
  private shell?: Socket;
  private count = 0;
  private idle?: NodeJS.Timeout;

  add(undo: Commands, finish = undo): void {
    clearTimeout(this.idle);
    this.shell ??= startShell();
    const at = this.count++;
    this.say(`undo${at}() { ${scriptOf(undo)}; }; finish${at}() { ${scriptOf(finish)}; }; count=${this.count}`);
  }

  /** From now on, each clause is finished and not undone. */
  commit(): void {
    this.say('action=finish');
  }

  revoke(): void {
    this.count = 0;
    this.say('count=0 action=undo');
    clearTimeout(this.idle);
    this.idle = setTimeout(() => this.dismiss(), IDLE_MS).unref();
  }

  private say(line: string): void {
    this.shell?.write(`{ ${line}; }\n`);
  }

  private dismiss(): void {
    this.shell?.end();
    this.shell = undefined;
  }
}

/** Without a shell, the write goes ahead all the same. */
function startShell(): Socket | undefined {
  if (process.platform === 'win32') return undefined;
  try {
    // In a group of its own, so that what kills ours spares it.
    const options = { env: { PATH: process.env.PATH }, detached: true };
    const child = spawn('/bin/sh', { ...options, stdio: ['pipe', 'ignore', 'ignore'] }).on('error', () => undefined);
    child.unref();
    const pipe = (child.stdin as Socket).on('error', () => undefined).unref();
    // Or else a full pipe would put lines off until the write is over. Node has no public way to ask for this.
    (pipe as { _handle?: { setBlocking?: (isOn: boolean) => void } })._handle?.setBlocking?.(true);
    pipe.write(`${PREAMBLE}\n`);
    return pipe;
  } catch {
    return undefined;
  }
}
