import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 }, requireAssertions: true },
    setupFiles: ['tests/support/seeded.ts'],
    globalSetup: ['tests/support/get-chromium.ts'],
    projects: [
      { extends: true, test: { name: 'main', include: ['tests/**/*.test.ts'], exclude: ['tests/corpus/**'] } },
      { extends: true, test: { name: 'corpus', include: ['tests/corpus/**/*.test.ts'] } },
    ],
  },
});
