import fc from 'fast-check';

// Set SEED to try other cases. A failure prints the seed that it had.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: 100 });
