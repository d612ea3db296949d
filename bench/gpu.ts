// Times `drydock bake --device gpu` against Embree at equal error, whole process, and prints a Markdown table.
// It is for real hardware: a software adapter would take hours. The memory shown leaves out Dawn's process.
//
//   npm run build && npx tsx bench/gpu.ts [--seed N] [--only PATTERN]

import { messageOf } from '../core/diagnostic.ts';
import { startGpu } from '../pipeline/bake/gpu.ts';
import { compareWithEmbree } from './support/yardstick.ts';

const TARGET = 20;
const WORKS = ['ship', 'organic', 'interior'].map((scene) => ({ name: scene, scene, flags: ['--size', '2048'] }));

function refuse(reason: string): never {
  console.error(`This benchmark needs a hardware GPU: ${reason}.`);
  process.exit(1);
}

const probe = new AbortController();
const adapter = await startGpu(probe.signal)
  .open()
  .catch((error: unknown) => refuse(messageOf(error)));
probe.abort();
if (adapter.isSoftware) refuse(`${adapter.name} runs in software`);

console.log(`Size 2048 on ${adapter.name}.`);
const missed = [...compareWithEmbree(WORKS, 'gpu')].filter(([, speedUp]) => speedUp < TARGET).map(([name]) => name);
console.log(`\nUnder the target of ${TARGET}x: ${missed.join(', ') || 'none'}.`);
