import { setFlagsFromString } from 'node:v8';

let isTuned = false;

/**
 * A folder of small models runs much code a little, and each thread compiles its own. Left alone, V8 spends a third of
 * the time optimising what is nearly finished. This makes it wait longer, and inline only small functions. Call it once
 * the threads are up: under other flags, no code cache fits, not even Node's own.
 */
export function tuneForManyJobs(): void {
  if (isTuned) return;
  isTuned = true;
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=0');
  // The heap is small and nearly all garbage, and each full collection also throws optimised code away.
  setFlagsFromString('--heap-growing-percent=600');
  if (!process.versions.v8.startsWith('11.')) return;
  // Later versions count calls instead, and have a cheaper tier to go to first.
  setFlagsFromString('--interrupt-budget=600000');
  // Young objects are then collected a quarter less often.
  setFlagsFromString('--semi-space-growth-factor=8');
}
