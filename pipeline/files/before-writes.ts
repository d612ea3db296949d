/**
 * For whoever owns the process. Each is called once, before this thread writes or starts another that may.
 * `stopWrites` waits for the writes under way, and lets no other thread begin one.
 */
export const beforeWrites = new Set<(stopWrites: () => void) => void>();
