import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'pathe';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../support/cli.ts';

/** For each folder or file directly in `top`, the others there that it imports, for types or on demand too. */
function importsIn(top: string) {
  const root = join(REPOSITORY, top);
  const imports = new Map<string, Set<string>>();
  for (const file of readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'))) {
    const [own] = join(file).split('/');
    const named = [...readFileSync(join(root, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)];
    const others = named.map(([, path]) => join(dirname(file), path).split('/')[0]).filter((other) => other !== own);
    imports.set(own, new Set([...(imports.get(own) ?? []), ...others]));
  }
  return imports;
}

test.each(['core', 'pipeline'])('the folders of %s form layers', (top) => {
  const imports = importsIn(top);
  const reachesItself = (start: string) => {
    const reached = new Set(imports.get(start));
    for (const each of reached) for (const next of imports.get(each) ?? []) reached.add(next);
    return reached.has(start);
  };
  expect([...imports.values()].some(({ size }) => size > 0)).toBe(true);
  expect([...imports.keys()].filter(reachesItself)).toEqual([]);
});
