import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...usual.test,
    projects: undefined,
    name: 'windows',
    globalSetup: ['tests/support/get-chromium.ts', 'tests/windows/start-wine.ts'],
    include: ['tests/{windows,cli,workspace,browser}/*.test.ts'],
  },
});
