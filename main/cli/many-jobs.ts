import { setFlagsFromString } from 'node:v8';

/** Fewer models than this are done before V8 has wasted much. */
export const MANY_JOBS = 8;

/**
 * A folder of small models runs much code a little, and each thread compiles its own. Left alone, V8 spends a third of
 * the time optimising what is nearly finished. This makes it wait longer, and inline only small functions.
 */
export function tuneForManyJobs(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=0');
  // Later versions count calls instead, and have a cheaper tier to go to first.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=600000');
}
