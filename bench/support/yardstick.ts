// Runs `drydock bake` through the AO yardstick, which times it against Embree at equal error.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { BakeDevice } from '../../pipeline/bake/baker.ts';
import { installedPath } from '../../pipeline/files/installation.ts';

export interface Work {
  name: string;
  scene: string;
  flags: string[];
}

/** The part of the yardstick's report that the table shows. */
interface Report {
  size: number;
  mindist: number;
  maxdist: number;
  files: { obj: string };
  candidate: { wall: number; rmse: number; bias: number; p999: number };
  embree: { wall: number; rays: number; ratio: { wall: number; cpu: number } };
}

const YARDSTICK = installedPath('bench/ao-yardstick/run.mjs');
const COLUMNS = ['Work', 'Drydock', 'Embree', 'Its rays', 'Speed-up', 'In CPU time', 'RMSE', 'Bias', 'p99.9', 'Memory'];
/** Embree is timed up to three times, until this many seconds are spent. */
const RIVAL_BUDGET = 20;
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

function bakeArguments(
  device: BakeDevice,
  obj: string,
  png: string,
  ...[size, min, max]: (string | number)[]
): string[] {
  const range = ['--min-distance', `${min}`, '--max-distance', `${max}`];
  return ['bake', obj, '-o', png, '--size', `${size}`, ...range, '--raw', '--device', device];
}

function output(program: string, words: string[]): string {
  return execFileSync(program, words, { encoding: 'utf8', stdio: 'pipe' });
}

function measure(seed: string, { scene, flags }: Work, device: BakeDevice): Report {
  const program = [process.execPath, installedPath('dist/cli.js')].map(quoted);
  const baker = [...program, ...bakeArguments(device, '{obj}', '{png}', '{size}', '{mindist}', '{maxdist}')].join(' ');
  const options = ['--scene', scene, '--seed', seed, '--budget', `${RIVAL_BUDGET}`, '--baker', baker, ...flags];
  return JSON.parse(output(process.execPath, [YARDSTICK, '--no-blender', '--json', ...options])) as Report;
}

/** In a run of its own, so that the hook is never timed. */
function peakMegabytes({ files, size, mindist, maxdist }: Report, device: BakeDevice): number {
  const folder = mkdtempSync(join(tmpdir(), 'drydock-bench-'));
  try {
    const bake = bakeArguments(device, files.obj, join(folder, 'ao.png'), size, mindist, maxdist);
    const lines = output(process.execPath, ['--import', PRINT_PEAK_MEMORY, installedPath('dist/cli.js'), ...bake]);
    return Number(lines.trim().split('\n').at(-1)) / 1024;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function cellsOf(report: Report, device: BakeDevice): string[] {
  const { candidate, embree } = report;
  return [
    `${candidate.wall.toFixed(2)} s`,
    `${embree.wall.toFixed(1)} s`,
    `${embree.rays}`,
    `${embree.ratio.wall.toFixed(1)}x`,
    `${embree.ratio.cpu.toFixed(1)}x`,
    candidate.rmse.toFixed(4),
    candidate.bias.toFixed(4),
    candidate.p999.toFixed(3),
    `${peakMegabytes(report, device).toFixed(0)} MB`,
  ];
}

function printRow(cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

/** Prints a Markdown table of the works that the command line asks for, and returns their speed-ups by name. */
export function compareWithEmbree(works: Work[], device: BakeDevice): Map<string, number> {
  const { values } = parseArgs({
    options: { seed: { type: 'string', default: '1' }, only: { type: 'string', default: '' } },
  });

  console.log(
    `Seed ${values.seed}, ${availableParallelism()} threads of ${cpus()[0].model}, Node ${process.version}.\n`,
  );
  printRow(COLUMNS);
  printRow(COLUMNS.map(() => '---'));
  const speedUps = new Map<string, number>();
  for (const work of works.filter(({ name }) => new RegExp(values.only).test(name))) {
    const report = measure(values.seed, work, device);
    printRow([work.name, ...cellsOf(report, device)]);
    speedUps.set(work.name, report.embree.ratio.wall);
  }
  return speedUps;
}
