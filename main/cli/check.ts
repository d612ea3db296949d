import { countOf } from '../../core/diagnostic.ts';
import { shortPath } from '../../pipeline/files/typed-path.ts';
import { check } from '../../pipeline/library/check.ts';
import type { CheckOptions } from '../../pipeline/library/types.ts';
import { EXIT, printable, printJson, report, withProgress } from './terminal.ts';

export async function runCheck(
  paths: string[],
  { json, ...options }: CheckOptions & { json?: boolean },
): Promise<void> {
  const results = await withProgress('Checking', ({ signal, onProgress, clear }) =>
    check(paths, {
      ...options,
      signal,
      // In a log, the names of the files show the progress well enough.
      onProgress: process.stderr.isTTY ? onProgress : undefined,
      onFile({ file, ok, diagnostics }) {
        clear();
        report(diagnostics.map((each) => ({ ...each, message: `${each.message} [${each.rule}]` })));
        if (!json) console.log(printable(`${ok ? 'ok  ' : 'FAIL'} ${shortPath(file)}`));
      },
    }),
  );

  const failed = results.filter(({ ok }) => !ok).length;
  if (failed > 0) process.exitCode = EXIT.badInput;
  if (json) printJson(results);
  else console.log(`${countOf(results.length, 'file')} checked, ${failed} failed`);
}
