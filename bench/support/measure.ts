import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedPath } from '../../pipeline/files/installation.ts';

export const DRYDOCK = [process.execPath, installedPath('dist/cli.js')];

export interface Cost {
  seconds: number;
  megabytes: number;
}

/** The wall time and peak memory of a whole process, by GNU time. */
function runOnce(command: string[]): Cost {
  const start = performance.now();
  const { status, stderr } = spawnSync('/usr/bin/time', ['-f', '%M', ...command], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stderr}`);
  return { seconds, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

/** Runs the commands in turn, so that they meet the same machine, and keeps the fastest run of each. */
export function sideBySide(commands: string[][], rounds = 5): Cost[] {
  const runs = Array.from({ length: rounds }, () => commands.map(runOnce));
  return commands.map((_, at) => runs.map((round) => round[at]).sort((a, b) => a.seconds - b.seconds)[0]);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

const scratchFolders: string[] = [];
process.on('exit', () => scratchFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'drydock-bench-'));
  scratchFolders.push(folder);
  return folder;
}

export function printRow(cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function printTable(heads: string[], rows: (string | number)[][]): void {
  for (const row of [heads, heads.map(() => '---'), ...rows]) printRow(row);
}
