import { sep } from 'node:path';
import { InputError, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { ancestorsOf, dirname, isInside, relative } from '../../core/files/paths.ts';
import { statOf } from '../files/disk-files.ts';
import { writeOutputs } from '../files/write-output.ts';
import type { Conversion } from './convert-one.ts';
import { absolute, shortPath } from '../files/typed-path.ts';

/** What Make or Ninja would take for syntax, and for which they share no escape. */
const UNSPELLABLE = /[\p{Cc};=|*<>^`\\]|\)$/u;
const UNSPELLABLE_REASON = 'Make or Ninja would misread its name';

/** Writes what each output was made from, as Make and Ninja both read it. `typedOutput` is the value of `-o`. Gives its warnings. */
export async function writeDepfile(path: string, tried: Conversion[], typedOutput: string): Promise<Diagnostic[]> {
  const warnings: Diagnostic[] = [];
  const conversions = tried.filter(({ written }) => written.length > 0);
  const busyFolders = [absolute('.'), dirname(path), ...conversions.map(({ output }) => dirname(output))];
  const holdersOfBusy = new Set(busyFolders.flatMap((folder) => [folder, ...ancestorsOf(folder)]));
  const lines: string[] = [];
  const everySource = new Set<string>();
  for (const conversion of conversions.toSorted((a, b) => (a.output < b.output ? -1 : 1))) {
    const sources = sourcesOf(conversion, holdersOfBusy).map((source) => escape(sourceName(source, warnings)));
    for (const source of sources) everySource.add(source);
    lines.push([`${escape(targetName(conversion.output, typedOutput))}:`, ...sources].join(' \\\n  '));
  }
  // With an empty rule, a source that is deleted makes Make convert again, and not stop. A % would make it a pattern.
  for (const source of everySource) if (!source.includes('%')) lines.push(`${source}:`);
  const reads = tried.flatMap(({ dependencies }) => [...dependencies.keys()]);
  await writeOutputs([{ path, data: `${lines.join('\n')}\n`, isNamed: true }], { reads });
  return warnings;
}

/** Make matches a target by its spelling. */
function targetName(output: string, typedOutput: string): string {
  const way = relative(absolute(typedOutput), output);
  const typed = typedOutput === '.' ? '' : typedOutput.replace(/[\\/]+$/, '');
  const name = [typed, way].filter(Boolean).join('/');
  if (UNSPELLABLE.test(name.replaceAll(sep, '/')))
    throw new InputError(`a depfile cannot name it: ${UNSPELLABLE_REASON}`, { file: output });
  return name;
}

function sourceName(source: string, warnings: Diagnostic[]): string {
  const name = shortPath(source);
  if (!UNSPELLABLE.test(name)) return name;
  warnings.push(warning(`the depfile lists its folder instead, because ${UNSPELLABLE_REASON}`, { file: source }));
  return (
    ancestorsOf(source)
      .map(shortPath)
      .find((path) => !UNSPELLABLE.test(path)) ?? '.'
  );
}

/**
 * A file that is missing cannot be listed, so the folders near the model in which it was looked for are. Not those
 * that the build itself writes in, which would never be up to date.
 */
function sourcesOf({ input, dependencies, search, written }: Conversion, holdersOfBusy: Set<string>): string[] {
  const top = input.root ?? input.folder ?? dirname(input.path);
  const lacksFile = search?.found.includes(null) ?? false;
  return [...dependencies.keys()].filter((path) => {
    const stats = statOf(path);
    if (!stats?.isDirectory()) return stats !== undefined && !written.includes(path);
    return lacksFile && isInside(top, path) && !holdersOfBusy.has(path);
  });
}

function escape(path: string): string {
  return path.replace(/[ #]|:(?![\\/])/g, '\\$&').replace(/\$/g, '$$$$');
}
