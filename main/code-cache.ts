// The build compiles the scripts that most commands need, which takes 20 ms off a start. Another Node than the one that
// built them finds no cache, and compiles them as usual.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';

export function cachePathOf(script: string): string {
  const node = [process.version, process.platform, process.arch].join('-');
  return join(dirname(script), 'code-cache', node, `${basename(script)}.bytecode`);
}

export function compile(script: string, cachedData?: Buffer): Script {
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(script, 'utf8')}\n})`;
  return new Script(source, { filename: script, cachedData });
}

/** For the scripts that this thread loads from now on. */
export function useCodeCache(): void {
  const { extensions } = createRequire(import.meta.url);
  const loadAsUsual = extensions['.js'];
  extensions['.js'] = (module, script): unknown => {
    const cache = cachePathOf(script);
    if (!existsSync(cache)) return loadAsUsual(module, script);
    const run = compile(script, readFileSync(cache)).runInThisContext() as (...scope: unknown[]) => void;
    return run(module.exports, createRequire(script), module, script, dirname(script));
  };
}
