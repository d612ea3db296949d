// Times `drydock bake` on the CPU against Embree at equal error, whole process, and prints a Markdown table.
//
//   npm run build && npx tsx bench/bake.ts [--seed N] [--only PATTERN]

import { compareWithEmbree, type Work } from './support/yardstick.ts';

const MAIN_SCENES = ['ship', 'organic', 'interior'];
const WORKS: Work[] = [
  ...[...MAIN_SCENES, 'large'].map((scene) => ({ name: scene, scene, flags: [] })),
  { name: 'ship, size 512', scene: 'ship', flags: ['--size', '512'] },
  { name: 'ship, maximum distance 2%', scene: 'ship', flags: ['--maxdist', '2%'] },
  { name: 'ship, maximum distance inf', scene: 'ship', flags: ['--maxdist', 'inf'] },
  { name: 'ship, minimum distance 1%', scene: 'ship', flags: ['--mindist', '1%'] },
  { name: 'ship, size 4096', scene: 'ship', flags: ['--size', '4096'] },
];

const speedUps = compareWithEmbree(WORKS, 'cpu');
const mainRatios = MAIN_SCENES.flatMap((scene) => speedUps.get(scene) ?? []);
if (mainRatios.length === MAIN_SCENES.length) {
  const mean = mainRatios.reduce((product, ratio) => product * ratio) ** (1 / mainRatios.length);
  console.log(`\nGeometric mean of ${MAIN_SCENES.join(', ')}: ${mean.toFixed(1)}x.`);
}
