import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'main', include: ['tests/**/*.test.ts'], exclude: ['tests/corpus/**'] } },
      { extends: true, test: { name: 'corpus', include: ['tests/corpus/**/*.test.ts'] } },
    ],
  },
});
