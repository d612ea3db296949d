import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

/** A shell with nothing to do is kept this long, since writes come in runs. */
const IDLE_MS = 1000;

const quoted = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`;

/**
 * What is to be done if this thread ends now. A process that is killed outright cannot clean up, so a shell waits on
 * a pipe from it, and does that when the pipe closes. Windows has no such shell.
 */
export class Will {
  private shell?: Socket;
  private idle?: NodeJS.Timeout;

  /** Each command is a program and its arguments. Paths must be absolute. They replace the commands before. */
  write(commands: string[][]): void {
    clearTimeout(this.idle);
    if (commands.length > 0) this.shell ??= startShell();
    else this.idle = setTimeout(() => this.dismiss(), IDLE_MS).unref();
    // A definition that is cut short is a syntax error, which leaves the one before it in force.
    this.shell?.write(`will() { :; ${commands.map((words) => `${words.map(quoted).join(' ')}; `).join('')}}\n`);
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
    const options = { cwd: '/', env: { PATH: process.env.PATH }, detached: true };
    const child = spawn('/bin/sh', { ...options, stdio: ['pipe', 'ignore', 'ignore'] }).on('error', () => undefined);
    child.unref();
    const pipe = (child.stdin as Socket).on('error', () => undefined).unref();
    pipe.write('trap will EXIT\n');
    return pipe;
  } catch {
    return undefined;
  }
}
