import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { orUndefined } from '../../core/or-undefined.ts';
import { installedPath } from './installation.ts';
import { cachePath } from './places.ts';

// Compiling its own code is a third of a short command's time. Node 20 has no cache for that, and a later Node's lacks
// the functions that are compiled as they are first called. So the scripts of dist/ are loaded here, with V8's own cache.

type Wrapper = (exports: unknown, require: unknown, module: unknown, filename: string, dirname: string) => void;

const CHECKSUM_BYTES = 4;
const nodeRequire = createRequire(import.meta.url);
const loaded: { name: string; script: Script; sourceSum: number }[] = [];
let isComplete = true;
let isKept = false;

const cacheOf = (name: string): string => cachePath(`compiled/${process.version}-${process.arch}/${name}.v8`);

/** `require`, for a script in dist/ and the scripts that it requires in turn. */
export function requireCompiled(id: string): unknown {
  const name = /^\.\/([\w-]+\.js)$/.exec(id)?.[1];
  if (!name) return nodeRequire(id);
  const filename = installedPath(`dist/${name}`);
  const known = nodeRequire.cache[filename];
  if (known) return known.exports;
  const source = orUndefined(() => readFileSync(filename));
  // Only Node's own loader can give a script `import()`.
  if (!source || source.includes('import(')) return nodeRequire(id);

  const module = { id: filename, filename, exports: {}, loaded: true, children: [] } as unknown as NodeJS.Module;
  const run = compile(name, filename, source);
  nodeRequire.cache[filename] = module;
  try {
    run(module.exports, Object.assign(requireCompiled, nodeRequire), module, filename, installedPath('dist'));
  } catch (error) {
    delete nodeRequire.cache[filename];
    throw error;
  }
  return module.exports;
}

function compile(name: string, filename: string, source: Buffer): Wrapper {
  // V8 checks neither that a cache is whole nor, beyond its length, that the source is the same.
  const sourceSum = crc32(source);
  const cachedData = orUndefined(() => {
    const file = readFileSync(cacheOf(name));
    const data = file.subarray(CHECKSUM_BYTES);
    return file.readUInt32LE() === crc32(data, sourceSum) ? data : undefined;
  });
  const text = `(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`;
  const script = new Script(text, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) isComplete = false;
  loaded.push({ name, script, sourceSum });
  return script.runInThisContext() as Wrapper;
}

/**
 * The files that would spare the next run all that has been compiled so far, or none if every script had one. Only the
 * first call gives any, and it must come before V8's flags are changed.
 */
export function codeToKeep(): { path: string; data: Buffer }[] {
  const scripts = isComplete || isKept ? [] : loaded;
  isKept = true;
  return scripts.map(({ name, script, sourceSum }) => {
    const data = script.createCachedData();
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32LE(crc32(data, sourceSum));
    return { path: cacheOf(name), data: Buffer.concat([checksum, data]) };
  });
}
