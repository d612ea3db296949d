import { countOf, hasErrors, type Diagnostic } from '../../core/diagnostic.ts';
import { FileChecker, type Subject } from '../../pipeline/check/check-files.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { type ModelFlags } from './flags.ts';
import { EXIT, printable, printJson, report, shortPath, withProgress } from './terminal.ts';

interface CheckFlags {
  json?: boolean;
  strict?: boolean;
  maxTextureSize: number;
  choose?: Record<string, string>;
}

interface Result {
  file: string;
  ok: boolean;
  diagnostics: Diagnostic[];
}

export async function check(paths: string[], options: CheckFlags, flags: ModelFlags): Promise<void> {
  const { json, strict, maxTextureSize, choose: choices = {} } = options;
  const checker = new FileChecker(flags, { maxTextureSize, choices });
  const subjects: Subject[] = [];
  for (const path of paths) subjects.push(...(await checker.subjectsAt(absolute(path))));

  const results: Result[] = [];
  await withProgress('Checking', async ({ signal, onProgress, clear }) => {
    for (const subject of subjects) {
      // In a log, the names of the files show the progress well enough.
      if (process.stderr.isTTY) onProgress(results.length / subjects.length);
      const diagnostics = await checker.check(subject);
      const ok = strict ? diagnostics.length === 0 : !hasErrors(diagnostics);
      results.push({ file: subject.file, ok, diagnostics });
      clear();
      report(diagnostics);
      if (!json) console.log(printable(`${ok ? 'ok  ' : 'FAIL'} ${shortPath(subject.file)}`));
      // Ctrl+C is heard only when the event loop turns.
      await new Promise(setImmediate);
      signal.throwIfAborted();
    }
  });

  const failed = results.filter(({ ok }) => !ok).length;
  if (failed > 0) process.exitCode = EXIT.badInput;
  if (json) printJson(results);
  else console.log(`${countOf(results.length, 'file')} checked, ${failed} failed`);
}
