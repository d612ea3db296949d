// Whole processes of `convert` and `info`, beside assimp (Debian's assimp-utils) and an empty Node process.
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { writeHugeAse, writeHugeObj } from './support/huge-models.ts';
import { largeAse } from './support/large-ase.ts';
import { writeLargeGltf } from './support/large-gltf.ts';
import { manyInstances } from './support/many-instances.ts';
import { DRYDOCK, printTable, scratchFolder, sideBySide, type Cost } from './support/measure.ts';
import { copyRealModels } from './support/model-folder.ts';

export interface Match {
  ours: Cost;
  peer: Cost;
}

function match(ourCommand: string[], peerCommand: string[], rounds?: number): Match {
  const [ours, peer] = sideBySide([ourCommand, peerCommand], rounds);
  return { ours, peer };
}

/** 80 MB of ASE, with its 200,000 triangles in 1 or 40 objects. */
export function measureLargeAse(objects: number): Match {
  const folder = scratchFolder();
  const input = `${folder}/large.ase`;
  writeFileSync(input, largeAse(objects, 200_000 / objects));
  return match(
    [...DRYDOCK, 'convert', input, '-o', `${folder}/out.bin`],
    ['assimp', 'export', input, `${folder}/out.glb`, '-fglb2', '-jiv'],
  );
}

/** 200 real models. Undefined without the corpus. */
export function measureFolder(format: 'bin' | 'glb'): Match | undefined {
  const folder = scratchFolder();
  const models = copyRealModels(`${folder}/art`, 200);
  if (models.length === 0) return undefined;
  writeFileSync(`${folder}/list`, models.join('\0'));
  const inShell = (script: string): string[] => ['sh', '-c', script, folder, ...DRYDOCK];
  const convert = `rm -rf "$0/out"; XDG_CACHE_HOME="$0" "$1" "$2" convert "$0/art" -o "$0/out" --to ${format}`;
  // assimp takes one file, so it gets a process for each, on every core. It crashes on a few.
  const assimpOnEach = `xargs -0 -P ${availableParallelism()} -n 1 sh -c 'assimp export "$0" "$0.out" -fglb2 -jiv || true' < "$0/list"`;
  return match(inShell(convert), inShell(assimpOnEach), 3);
}

/** A 50 MB glTF to GLB, unchanged. The peer is glTF-Transform's command: `npm i -g @gltf-transform/cli`. */
export async function measureLargeGltf(images: number): Promise<Match> {
  const folder = scratchFolder();
  const input = `${folder}/large.gltf`;
  await writeLargeGltf(input, { meshes: 50 - images, images });
  return match(
    [...DRYDOCK, 'convert', input, '-o', `${folder}/ours.glb`],
    ['gltf-transform', 'copy', input, `${folder}/peer.glb`],
  );
}

/** 10,000 instances of a mesh of 1,000 triangles, to GLB. */
export async function measureInstancesConverted(): Promise<Cost> {
  const folder = scratchFolder();
  writeFileSync(`${folder}/field.glb`, await manyInstances(10_000));
  return sideBySide([[...DRYDOCK, 'convert', `${folder}/field.glb`, '-o', `${folder}/out.glb`]])[0];
}

/** An ASE of 200 triangles. The peer is an empty Node process. */
export function measureInfo(): Match {
  const folder = scratchFolder();
  writeFileSync(`${folder}/small.ase`, largeAse(1, 200));
  writeFileSync(`${folder}/empty.js`, '');
  return match([...DRYDOCK, 'info', `${folder}/small.ase`], [process.execPath, `${folder}/empty.js`], 21);
}

/** Two million triangles, from each of ASE, OBJ and GLB to each output format. */
export function measureHugeModel(): (Cost & { from: string; to: string })[] {
  const folder = scratchFolder();
  writeHugeAse(`${folder}/huge.ase`);
  writeHugeObj(`${folder}/huge.obj`);
  // The GLB is the one that the first conversions write.
  return ['huge.ase', 'huge.obj', 'huge.obj.glb'].flatMap((name) =>
    ['bin', 'glb'].map((to) => {
      const [cost] = sideBySide([[...DRYDOCK, 'convert', `${folder}/${name}`, '-o', `${folder}/${name}.${to}`]], 1);
      return { ...cost, from: name.slice(-3), to };
    }),
  );
}

const describe = ({ seconds, megabytes }: Cost): string => `${seconds.toFixed(3)} s, ${Math.round(megabytes)} MB`;

function rowsOf(name: string, result: Match | undefined): string[][] {
  if (!result) return [];
  const { ours, peer } = result;
  return [[name, describe(ours), describe(peer), `${(peer.seconds / ours.seconds).toFixed(1)}x`]];
}

if (process.argv[1] === import.meta.filename) {
  printTable(
    ['Work', 'Drydock', 'Peer', 'Speed-up'],
    [
      ...rowsOf('An 80 MB ASE with one object', measureLargeAse(1)),
      ...rowsOf('An 80 MB ASE with 40 objects', measureLargeAse(40)),
      ...rowsOf('200 real models, to .bin', measureFolder('bin')),
      ...rowsOf('200 real models, to GLB', measureFolder('glb')),
      ...rowsOf('`info` on a small file', measureInfo()),
      ...measureHugeModel().map((cost) => [`2M triangles, ${cost.from} to ${cost.to}`, describe(cost), '', '']),
    ],
  );
}
