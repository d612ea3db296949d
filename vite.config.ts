import { chmodSync, copyFileSync } from 'node:fs';
import { defineConfig, type EnvironmentOptions } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** Each file that a command loads costs it a millisecond or two, so what is always used together is kept together. */
const CHUNKS = [
  {
    name: 'basics',
    test: /core[\\/](model|maps[\\/](?!packing|channels)|files|settings[\\/](?!sidecar|schemas))|(disk-files|sidecar-file|model-formats|read-model|open-model|open-input)\.ts$/,
  },
  {
    name: 'reading',
    test: /core[\\/](geometry[\\/](normals|finite|smoothing)|text[\\/]scanner|formats[\\/]reader|growing-list)\.ts$/,
  },
  { name: 'row-kernel', test: /core[\\/]text[\\/]row-kernel\.ts$/ },
  { name: 'ase', test: /core[\\/]formats[\\/]ase[\\/](?!animation)/ },
  { name: 'bin-export', test: /export-model\.ts$/ },
];

/** Only `dependencies` are left out of the bundles: a command starts faster from a few files than from hundreds. */
function nodeBundle(input: Record<string, string>, format: 'es' | 'cjs'): EnvironmentOptions {
  const extension = format === 'es' ? 'js' : 'cjs';
  return {
    consumer: 'server',
    resolve: {
      noExternal: true,
      external: [...Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }), 'electron'],
    },
    build: {
      outDir: '../dist',
      emptyOutDir: false,
      target: 'node20',
      rolldownOptions: {
        input,
        output: {
          format,
          comments: { jsdoc: false },
          codeSplitting: { groups: CHUNKS },
          entryFileNames: `[name].${extension}`,
          chunkFileNames: `chunk-[name].${extension}`,
        },
      },
    },
  };
}

/** Importing one of Node's modules runs all its lazy getters, which load much that no command uses. */
function withLazyBuiltins(code: string): string {
  return code.replace(/^import (\{[^}]*\}|[\w$]+) from ("node:[\w/]+");$/gm, (_, names: string, id: string) => {
    return `const ${names.replaceAll(' as ', ': ')} = globalThis.process.getBuiltinModule(${id});`;
  });
}

export default defineConfig({
  root: 'renderer',
  base: './',
  logLevel: 'warn',
  builder: {},
  plugins: [
    { name: 'lazy-builtins', applyToEnvironment: ({ name }) => name === 'node', renderChunk: withLazyBuiltins },
    {
      name: 'executable-command',
      applyToEnvironment: ({ name }) => name === 'node',
      writeBundle: () => chmodSync(manifest.bin.drydock, 0o755),
    },
    {
      // It cannot be bundled: it is CommonJS in a package of modules, and finds its .wasm by path.
      name: 'basis-transcoder',
      applyToEnvironment: ({ name }) => name === 'node',
      writeBundle() {
        const source = 'node_modules/three/examples/jsm/libs/basis/basis_transcoder';
        copyFileSync(`${source}.js`, 'dist/basis_transcoder.cjs');
        copyFileSync(`${source}.wasm`, 'dist/basis_transcoder.wasm');
      },
    },
  ],
  environments: {
    client: {
      build: {
        outDir: '../dist/page',
        emptyOutDir: true,
        assetsDir: '',
        chunkSizeWarningLimit: 1000,
        rolldownOptions: { input: ['renderer/index.html', 'renderer/capture.html'] },
      },
    },
    node: nodeBundle(
      {
        cli: 'main/cli/main.ts',
        electron: 'main/electron/main.ts',
        worker: 'main/workspace/worker.ts',
        'bake-worker': 'main/bake/bake-worker.ts',
        'convert-worker': 'main/jobs/convert/convert-worker.ts',
        'gpu-process': 'main/bake/gpu-process.ts',
      },
      'es',
    ),
    // The start of each module that `drydock effect export` writes, which people will read.
    effectRuntime: {
      consumer: 'server',
      resolve: { noExternal: true, external: ['three'] },
      build: {
        outDir: '../dist',
        emptyOutDir: false,
        rolldownOptions: { input: 'renderer/effects/runtime.ts', output: { entryFileNames: 'effect-runtime.js' } },
      },
    },
    preload: nodeBundle({ preload: 'main/electron/preload.ts' }, 'cjs'),
  },
});
