import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { loadPart } from '../../core/installation-error.ts';

type Sharp = (typeof import('sharp'))['default'];

const LOADED_LIBRARIES = '/proc/self/maps';

let loading: Promise<Sharp> | undefined;

/**
 * The native build of sharp carries its own GLib. Where the system's is loaded too, as it is in Electron on Linux, each
 * frees the other's objects and the process crashes. There the WebAssembly build stands in.
 */
export function loadSharp(): Promise<Sharp> {
  return (loading ??= loadPart(() => {
    const require = createRequire(import.meta.url);
    if (hasSystemGlib()) replaceNativeBuild(require);
    // As an ES module it takes twice as long to load.
    return require('sharp') as Sharp;
  }));
}

function hasSystemGlib(): boolean {
  return existsSync(LOADED_LIBRARIES) && readFileSync(LOADED_LIBRARIES, 'latin1').includes('/libgobject-');
}

/** Sharp has no setting for this: it takes the first build that loads. */
function replaceNativeBuild(require: NodeJS.Require): void {
  const [native, wasm] = [`linux-${process.arch}`, 'wasm32'].map((build) =>
    require.resolve(`@img/sharp-${build}/sharp.node`),
  );
  require(wasm);
  require.cache[native] = require.cache[wasm];
}
