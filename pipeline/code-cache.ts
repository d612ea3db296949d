// The build compiles the scripts that most commands need, which takes 20 ms off a start. Another Node than the one that
// built them finds no cache, and compiles them as usual.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

const CHECKSUM_BYTES = 4;

export function cachePathOf(script: string): string {
  const node = [process.version, process.platform, process.arch].join('-');
  return join(dirname(script), 'code-cache', node, `${basename(script)}.bytecode`);
}

export function compile(script: string, source: Buffer, cachedData?: Buffer): Script {
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`;
  return new Script(wrapped, { filename: script, cachedData });
}

/** V8 compares only the script's length, and crashes on damaged bytecode. */
const checksumOf = (source: Buffer, bytecode: Buffer): number => crc32(bytecode, crc32(source));

/** What the cache's file holds. */
export function sealed(source: Buffer, bytecode: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUint32LE(checksumOf(source, bytecode));
  return Buffer.concat([bytecode, checksum]);
}

function unsealed(source: Buffer, file: Buffer): Buffer | undefined {
  const bytecode = file.subarray(0, -CHECKSUM_BYTES);
  return bytecode.length > 0 && file.readUint32LE(bytecode.length) === checksumOf(source, bytecode)
    ? bytecode
    : undefined;
}

/** For the scripts that this thread loads from now on. */
export function useCodeCache(): void {
  const { extensions } = createRequire(import.meta.url);
  const loadAsUsual = extensions['.js'];
  extensions['.js'] = (module, script): unknown => {
    const cache = cachePathOf(script);
    if (!existsSync(cache)) return loadAsUsual(module, script);
    const source = readFileSync(script);
    const bytecode = unsealed(source, readFileSync(cache));
    if (!bytecode) return loadAsUsual(module, script);
    const run = compile(script, source, bytecode).runInThisContext() as (...scope: unknown[]) => void;
    return run(module.exports, createRequire(script), module, script, dirname(script));
  };
}
