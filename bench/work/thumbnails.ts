import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { f3dCommand, withDisplay } from '../support/f3d.ts';
import { DRYDOCK, scratchFolder, sideBySide, type Cost } from '../support/measure.ts';
import { copyRealModels } from '../support/model-folder.ts';

const COUNT = 50;

/** Drydock's cost and F3D's, for real models with their maps. They are made GLB first, since F3D reads no ASE. */
export async function measureThumbnails(): Promise<Cost[] | undefined> {
  const folder = scratchFolder();
  if (copyRealModels(`${folder}/art`, COUNT).length === 0) return undefined;
  sideBySide([[...DRYDOCK, 'convert', `${folder}/art`, '-o', `${folder}/glb`, '--to', 'glb']], 1);
  mkdirSync(`${folder}/models`);
  const models = readdirSync(`${folder}/glb`, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.glb'))
    .map((name, at) => {
      copyFileSync(`${folder}/glb/${name}`, `${folder}/models/${at}.glb`);
      return `${folder}/models/${at}.glb`;
    });

  // F3D makes one picture a process, so it gets a process for each, on every core.
  const f3dOnEach = `printf '%s\\0' "$@" | xargs -0 -P ${availableParallelism()} -I{} ${f3dCommand('{}', '{}.png', [256, 256]).join(' ')}`;
  const ours = [...DRYDOCK, 'render', ...models, '-o', `${folder}/pictures`, '--size', '256x256'];
  return withDisplay(() => sideBySide([ours, ['sh', '-c', f3dOnEach, 'sh', ...models]], 3));
}
