import { defineConfig } from 'vitest/config';

/** These run a second time, on a second rasteriser. */
const ON_LLVMPIPE = ['tests/shaders/{defined,assembly}.test.ts', 'tests/browser/{ship-shader,materials}.test.ts'];

/** These mock modules, or change or count what a whole process has, so each gets a process of its own. */
const ISOLATED = [
  'tests/{files,shell}/*.test.ts',
  'tests/{bake/gpu-choice,effects/agal-assembly,workspace/watcher}.test.ts',
];

/** Reading extra certificates adds 45 ms to the start of every Node, and only installing uses TLS. */
const env = { NODE_EXTRA_CA_CERTS: '' };

export default defineConfig({
  test: {
    // By default one core is left idle, which on two halves the run's speed.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 }, requireAssertions: true },
    setupFiles: ['tests/support/seeded.ts', 'tests/support/own-folders.ts'],
    globalSetup: ['tests/support/get-chromium.ts'],
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['tests/**/*.test.ts'],
          exclude: ['tests/{corpus,install,long,peers,windows}/**', ...ISOLATED],
          // A new process that loads the sources again costs half a second a file.
          isolate: false,
          env,
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED, env } },
      { extends: true, test: { name: 'long', include: ['tests/long/*.test.ts'], env } },
      { extends: true, test: { name: 'peers', include: ['tests/peers/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'llvmpipe',
          include: process.env.LLVMPIPE_TESTS?.split(' ') ?? ON_LLVMPIPE,
          setupFiles: ['tests/support/use-llvmpipe.ts'],
        },
      },
      { extends: true, test: { name: 'corpus', include: ['tests/corpus/**/*.test.ts'] } },
      {
        extends: true,
        test: { name: 'install', include: ['tests/install/*.test.ts'], hookTimeout: 600_000, testTimeout: 300_000 },
      },
    ],
  },
});
