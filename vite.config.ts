import { chmodSync, copyFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig, type EnvironmentOptions } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** Each file that a command loads costs it a millisecond or two, so what is always used together is kept together. */
const CHUNKS = [
  // The command's entry needs this before the compile cache is on.
  { name: 'user-folders', test: /files[\\/]user-folders\.ts$/ },
  {
    name: 'basics',
    test: /core[\\/](model|geometry[\\/]assemble|effects[\\/]binary[\\/]states|checks[\\/]summary|maps[\\/](?!packing|channels)|files|recipe[\\/](?!saved-form|folder-form|settings-file|schemas|patch))|(installation-error|as-buffer|disk-files|stop-signals|typed-path|library[\\/](errors|options|open)|recipe-file|folder-files|files[\\/]places|open[\\/]input|model-formats|read-model|open-model|open-input)\.ts$|package\.json$/,
  },
  {
    name: 'reading',
    test: /core[\\/](geometry[\\/](normals|finite|smoothing|origin)|text[\\/]scanner|formats[\\/](reader|shading|far-positions|vertex-colours|max|lights)|growing-list|concat|arithmetic)\.ts$/,
  },
  { name: 'row-kernel', test: /core[\\/]text[\\/]row-kernel\.ts$/ },
  { name: 'ase', test: /core[\\/]formats[\\/]ase[\\/](?!.*animation)/ },
  { name: 'images', test: /pipeline[\\/]images[\\/](load-image|encode-png|decode-with-sharp)\.ts$/ },
  { name: 'bin-export', test: /export-model\.ts$/ },
];

const INSTALLATION_ERROR = resolve('core/installation-error.ts');

/** The notices of the libraries in a bundle. */
const LICENCES = { fileName: 'licences.md' };

/**
 * Only `dependencies` are left out of the bundles: a command starts faster from a few files than from hundreds. They are
 * CommonJS, which saves each command and each thread the 10 ms that Node's module loader takes.
 */
function nodeBundle(input: Record<string, string>, extension: 'js' | 'cjs'): EnvironmentOptions {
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
      // Every command parses its code at each start, and Node 20 has no cache for that.
      minify: true,
      license: extension === 'js' && LICENCES,
      rolldownOptions: {
        input,
        output: {
          format: 'cjs',
          // One other character makes V8 hold the whole file as UTF-16.
          charset: 'ascii',
          comments: { jsdoc: false },
          codeSplitting: { groups: CHUNKS },
          entryFileNames: `[name].${extension}`,
          chunkFileNames: `chunk-[name].${extension}`,
        },
      },
    },
  };
}

export default defineConfig({
  root: 'renderer',
  base: './',
  logLevel: 'warn',
  builder: {},
  plugins: [
    {
      // Otherwise a missing chunk or package would look like a fault of the file that needed it.
      name: 'failed-imports',
      enforce: 'post',
      applyToEnvironment: ({ name }) => name === 'node',
      transform: {
        // The command's entry must load nothing before it has turned the compile cache on.
        filter: { id: { exclude: [/node_modules/, /cli[\\/]main\.ts$/] }, code: 'import(' },
        handler: (code) =>
          `import { failedToLoad as importFailed } from ${JSON.stringify(INSTALLATION_ERROR)};` +
          code.replace(/\bimport\((["'`]).+?\1\)/g, '$&.catch(importFailed)'),
      },
    },
    {
      name: 'commonjs-folder',
      applyToEnvironment: ({ name }) => name === 'node',
      writeBundle: () => writeFileSync('dist/package.json', '{ "type": "commonjs" }\n'),
    },
    {
      // `drydock/node` is a module that shares its code with the command.
      name: 'node-library',
      applyToEnvironment: ({ name }) => name === 'node',
      generateBundle(_, { 'library.js': library }) {
        const names = library.type === 'chunk' ? library.exports.join(', ') : '';
        const source = `export { ${names} } from './library.js';\n`;
        this.emitFile({ type: 'asset', fileName: 'node.mjs', source });
      },
    },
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
        license: LICENCES,
        chunkSizeWarningLimit: 1000,
        rolldownOptions: { input: ['renderer/index.html', 'renderer/capture.html'] },
      },
    },
    node: nodeBundle(
      {
        cli: 'main/cli/main.ts',
        electron: 'main/electron/main.ts',
        worker: 'main/workspace/threads/worker.ts',
        'bake-worker': 'pipeline/bake/bake-worker.ts',
        'convert-worker': 'pipeline/convert/convert-worker.ts',
        'basis-worker': 'pipeline/textures/basis-worker.ts',
        library: 'pipeline/index.ts',
        'library-worker': 'pipeline/library/worker.ts',
        'gpu-process': 'pipeline/bake/gpu-process.ts',
      },
      'js',
    ),
    // The start of each module that `drydock effect export` writes, which people will read.
    effectRuntime: {
      consumer: 'server',
      resolve: { noExternal: true, external: ['three'] },
      build: {
        outDir: '../dist',
        emptyOutDir: false,
        rolldownOptions: { input: 'runtime/effects/runtime.ts', output: { entryFileNames: 'effect-runtime.js' } },
      },
    },
    // `drydock` and `drydock/three`, which a page may load as they are.
    browserLibrary: {
      consumer: 'client',
      build: {
        outDir: '../dist/browser',
        emptyOutDir: true,
        license: LICENCES,
        minify: false,
        lib: { entry: { core: resolve('core/index.ts'), 'bin-loader': resolve('runtime/index.ts') }, formats: ['es'] },
        rolldownOptions: {
          external: /^three($|\/)/,
          output: { comments: { jsdoc: false }, entryFileNames: '[name].mjs', chunkFileNames: 'chunk-[name].mjs' },
        },
      },
    },
    preload: nodeBundle({ preload: 'main/electron/preload.ts' }, 'cjs'),
  },
});
