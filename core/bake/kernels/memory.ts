// There is no heap. Each module reserves its regions as it loads, in the same order in every instance, so all
// threads agree on the addresses. The host then grows the memory to fit. Every region starts as zeros.

import { thread, threadCount } from './job';

const CACHE_LINE: u64 = 64;

let top: u64 = CACHE_LINE;

function wholeLines(bytes: u64): u64 {
  return (bytes + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
}

/** A region that all threads see. */
export function shared(count: u64, bytesEach: u64): usize {
  const start = top;
  top += wholeLines(count * bytesEach);
  return usize(start);
}

/** A region for this thread alone. */
export function perLane(count: u64, bytesEach: u64): usize {
  const bytes = wholeLines(count * bytesEach);
  return shared(threadCount, bytes) + usize(bytes) * thread;
}

export function bytesNeeded(): f64 {
  return f64(top);
}
