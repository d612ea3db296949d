// Drydock's speed targets, each beside its peer in this one run. It needs Debian's assimp-utils, f3d, xvfb and time,
// and glTF-Transform's command.
// A word as an argument runs only the rows whose names hold it.
import { writeFileSync } from 'node:fs';
import { installedPath } from '../pipeline/files/installation.ts';
import {
  measureFolder,
  measureHugeModel,
  measureInfo,
  measureInstancesConverted,
  measureLargeAse,
  measureLargeGltf,
  type Match,
} from './convert.ts';
import { largeAse } from './support/large-ase.ts';
import type { Finish } from './support/many-objects.ts';
import { printRow, printTable, scratchFolder } from './support/measure.ts';
import { measureFrame } from './work/frame.ts';
import { measureHugeWindow } from './work/huge-window.ts';
import { measureInstances } from './work/instances.ts';
import { measureSave } from './work/save.ts';
import { measureThumbnails } from './work/thumbnails.ts';
import { measureTurntable } from './work/turntable.ts';

type Cells = [ours: string, peer: string, result: string, target: string];

const duration = (seconds: number): string =>
  seconds < 1 ? `${(1000 * seconds).toPrecision(3)} ms` : `${seconds.toFixed(2)} s`;
const verdict = (target: string, isMet: boolean): string => `${target}: ${isMet ? 'met' : 'MISSED'}`;

function race(seconds: number[] | undefined, target: number, peerName: string): Cells {
  if (!seconds) return ['', '', 'not run: set DRYDOCK_CORPUS', `${target}x ${peerName}`];
  const [ours, peer] = seconds;
  return [
    duration(ours),
    duration(peer),
    `${(peer / ours).toFixed(1)}x`,
    verdict(`${target}x ${peerName}`, peer / ours >= target),
  ];
}

const againstAssimp = (match?: Match): Cells => race(match && [match.ours.seconds, match.peer.seconds], 2, 'assimp');

const againstGltfTransform = ({ ours, peer }: Match): Cells => race([ours.seconds, peer.seconds], 2, 'glTF-Transform');

function largeModel(): string {
  const path = `${scratchFolder()}/large.ase`;
  writeFileSync(path, largeAse(40, 5000));
  return path;
}

let frame: ReturnType<typeof measureFrame> | undefined;
async function frameRow(moment: 'issued' | 'drawn', edges: 'smooth' | 'rough' = 'smooth'): Promise<Cells> {
  const [ours, smooth, rough] = await (frame ??= measureFrame(2000));
  return race(
    [ours, { smooth, rough }[edges]].map((cost) => cost[moment] / 1000),
    2,
    'three.js',
  );
}

/** Few objects, so that the time is the material's. */
async function materialRow(finish: Finish): Promise<Cells> {
  const [ours, smooth, rough] = (await measureFrame(27, finish)).map(({ drawn }) => drawn / 1000);
  const [own, peer, result, target] = race([ours, smooth], 1, 'three.js');
  return [own, peer, `${result}, or ${(rough / ours).toFixed(1)}x with rough edges in both`, target];
}

const ROWS: Record<string, () => Cells | Promise<Cells>> = {
  'Convert an 80 MB ASE of one object': () => againstAssimp(measureLargeAse(1)),
  'Convert an 80 MB ASE of 40 objects': () => againstAssimp(measureLargeAse(40)),
  'Convert 200 real models to `.bin`': () => againstAssimp(measureFolder('bin')),
  'Convert 200 real models to GLB': () => againstAssimp(measureFolder('glb')),
  'A 50 MB glTF to GLB, all meshes': async () => againstGltfTransform(await measureLargeGltf(0)),
  'A 50 MB glTF to GLB, half images': async () => againstGltfTransform(await measureLargeGltf(25)),
  '50 thumbnails of 256 x 256': async () =>
    race(
      (await measureThumbnails())?.map(({ seconds }) => seconds),
      3,
      'F3D',
    ),
  'A turntable of 36 frames': () => race(measureTurntable(), 2, '36 renders'),
  'Save to picture, the sample ship': async () =>
    race(await measureSave(installedPath('assets/models/corvette/corvette.ase')), 3, 'F3D'),
  'Save to picture, 200,000 triangles': async () => race(await measureSave(largeModel()), 3, 'F3D'),
  'A frame of 2,000 objects, issued': () => frameRow('issued'),
  'A frame of 2,000 objects, drawn': () => frameRow('drawn'),
  'The frame drawn, with rough edges in both': () => frameRow('drawn', 'rough'),
  'A frame of plain PBR materials': () => materialRow('plain'),
  'A frame of materials with a clear coat': () => materialRow('clear coat'),
  'A frame of materials with glass': () => materialRow('glass'),
  '`info` on a small file'() {
    const { ours, peer } = measureInfo();
    const extra = ours.seconds - peer.seconds;
    return [
      duration(ours.seconds),
      duration(peer.seconds),
      `+${duration(extra)}`,
      verdict('empty Node + 50 ms', extra <= 0.05),
    ];
  },
  '2M triangles converted, at worst'() {
    const costs = measureHugeModel();
    const [seconds, megabytes] = (['seconds', 'megabytes'] as const).map((key) =>
      Math.max(...costs.map((cost) => cost[key])),
    );
    return [duration(seconds), '', `${Math.round(megabytes)} MB`, verdict('under 2 GB', megabytes < 2000)];
  },
  async '10,000 instances to GLB'() {
    const { seconds, megabytes } = await measureInstancesConverted();
    return [duration(seconds), '', `${Math.round(megabytes)} MB`, verdict('under 300 MB', megabytes < 300)];
  },
  async '10,000 instances opened'() {
    const { drawCalls, issuedSeconds, seconds, megabytes } = await measureInstances(10_000);
    return [
      duration(seconds),
      '',
      `${Math.round(megabytes)} MB, issued after ${duration(issuedSeconds)}, draw calls: ${drawCalls}`,
      verdict('one draw call', drawCalls === 1),
    ];
  },
  async '2M triangles opened'() {
    const { seconds, megabytes, pageStall, workspaceStall } = await measureHugeWindow();
    const stall = Math.round(Math.max(pageStall, workspaceStall));
    return [
      duration(seconds),
      '',
      `${Math.round(megabytes)} MB, longest stall ${stall} ms`,
      verdict('under 2 GB and 200 ms', megabytes < 2000 && stall < 200),
    ];
  },
};

printTable(['Work', 'Drydock', 'Peer', 'Result', 'Target'], []);
for (const [name, measure] of Object.entries(ROWS)) {
  if (name.toLowerCase().includes(process.argv[2]?.toLowerCase() ?? '')) printRow([name, ...(await measure())]);
}
