import { defineConfig, type EnvironmentOptions } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** Only `dependencies` are left out of the bundles: a command starts faster from a few files than from hundreds. */
function nodeBundle(input: Record<string, string>, format: 'es' | 'cjs'): EnvironmentOptions {
  const extension = format === 'es' ? 'js' : 'cjs';
  return {
    consumer: 'server',
    resolve: { noExternal: true, external: [...Object.keys(manifest.dependencies), 'electron'] },
    build: {
      outDir: '../dist',
      emptyOutDir: false,
      target: 'node20',
      rolldownOptions: {
        input,
        output: { format, entryFileNames: `[name].${extension}`, chunkFileNames: `[name]-[hash].${extension}` },
      },
    },
  };
}

export default defineConfig({
  root: 'renderer',
  base: './',
  logLevel: 'warn',
  builder: {},
  environments: {
    client: { build: { outDir: '../dist/page', emptyOutDir: true, chunkSizeWarningLimit: 1000 } },
    node: nodeBundle({ 'bake-worker': 'main/bake/bake-worker.ts', cli: 'main/cli/main.ts' }, 'es'),
  },
});
