import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fromDrydock, NODE } from './system.ts';

export const REPOSITORY = join(import.meta.dirname, '../..');
export const CLI = join(REPOSITORY, 'dist/cli.js');

export interface Run {
  status: number;
  stdout: string;
  stderr: string;
}

/** Runs the built command, as a user would. */
export function drydock(args: string[], cwd?: string, env: NodeJS.ProcessEnv = {}): Promise<Run> {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    execFile(NODE, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({
        status: error ? Number(error.code ?? -1) : 0,
        stdout: fromDrydock(stdout),
        stderr: fromDrydock(stderr),
      }),
    );
  });
}
