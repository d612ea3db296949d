import { getOrInsert } from '../memoize.ts';
import type { Compiled, CompileRequest, StageRequest } from './compile-request.ts';
import { compileProgram } from './compile.ts';

/** A file has one list of declarations, and a dialect's parameters are bound after compiling. */
const essenceOf = (stage: StageRequest): object => ({ ...stage, declarations: undefined, parameters: undefined });

/** A `compileProgram` for the reading of one file, whose passes often share their programs. */
export function compilingOnce(): (request: CompileRequest) => Compiled {
  const known = new Map<string, { compiled: Compiled; included: [name: string, from: string][] }>();
  const numbers = new Map<string, number>();
  // A source is long, so its number stands for it.
  const shortened = (name: string, value: unknown): unknown =>
    name === 'text' && typeof value === 'string' ? getOrInsert(numbers, value, () => numbers.size) : value;
  return (request) => {
    const key = JSON.stringify(
      [essenceOf(request.vertex), essenceOf(request.fragment), request.conventions],
      shortened,
    );
    const earlier = known.get(key);
    if (earlier) {
      // That is how a dialect learns of an effect's sources.
      for (const [name, from] of earlier.included) request.include(name, from);
      return earlier.compiled;
    }
    const included: [string, string][] = [];
    const compiled = compileProgram({
      ...request,
      include(name, from) {
        const source = request.include(name, from);
        included.push([name, from]);
        return source;
      },
    });
    known.set(key, { compiled, included });
    return compiled;
  };
}
