import { hasErrors } from '../../core/diagnostic.ts';
import { FileChecker, type Subject } from '../check/check-files.ts';
import { failingAs, UsageError } from './errors.ts';
import { modelFlagsOf, parseAssignment, pathOf } from './options.ts';
import type { CheckedFile, CheckOptions, Path } from './types.ts';

export async function check(paths: readonly Path[], options: CheckOptions): Promise<CheckedFile[]> {
  const { strict, maxTextureSize, ignore = [], choose = [], signal, onProgress, onFile, ...others } = options;
  const flags = modelFlagsOf(others);
  const settings = { ...flags.settings, textureSizeBudget: maxTextureSize, ignore: [ignore].flat() };
  const checker = new FileChecker({ ...flags, settings }, choicesOf(choose));
  const lists: Subject[][] = [];
  for (const path of paths.map(pathOf)) lists.push(await failingAs(path, signal, () => checker.subjectsAt(path)));
  const subjects = lists.flat();

  const results: CheckedFile[] = [];
  for (const subject of subjects) {
    onProgress?.(results.length / subjects.length);
    const diagnostics = await checker.check(subject);
    const ok = strict ? diagnostics.every(({ severity }) => severity === 'note') : !hasErrors(diagnostics);
    const result = { file: subject.file, ok, diagnostics };
    results.push(result);
    onFile?.(result);
    // An abort is heard only when the event loop turns.
    await new Promise(setImmediate);
    signal?.throwIfAborted();
  }
  return results;
}

function choicesOf(choose: NonNullable<CheckOptions['choose']>): Record<string, string> {
  const isText = typeof choose === 'string' || Array.isArray(choose);
  return isText ? Object.fromEntries([choose as string[]].flat().map(choiceOf)) : (choose as Record<string, string>);
}

function choiceOf(text: string): [name: string, option: string] {
  const choice = parseAssignment(text);
  if (!choice) throw new UsageError((spell) => `${spell('choose')} ${text} must be NAME=OPTION`);
  return choice;
}
