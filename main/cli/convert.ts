import { countOf } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { describeSummary } from '../../pipeline/convert/convert-all.ts';
import { namesFolder } from '../../pipeline/files/names-folder.ts';
import { shortPath } from '../../pipeline/files/typed-path.ts';
import { convert } from '../../pipeline/library/convert.ts';
import { DrydockError } from '../../pipeline/library/errors.ts';
import type { ConvertOptions, ConvertResult } from '../../pipeline/library/types.ts';
import { tuneForManyJobs } from './many-jobs.ts';
import { printable, printPaths, report, showProgress, type ProgressBar } from './terminal.ts';

export async function runConvert(inputs: string[], flags: ConvertOptions & { output: string }): Promise<void> {
  const { output, ...options } = flags;
  const [isBatch, cancel] = [namesFolder(output), new AbortController()];
  let [isFirst, bakes] = [true, false];
  let bar: ProgressBar | undefined;
  try {
    await convert(inputs, output, {
      ...options,
      signal: cancel.signal,
      onStart(plan) {
        if (isFirst) printLeftOut(plan.leftOut);
        bakes = plan.bakes;
        bar = bakes || isBatch ? showProgress(bakes ? 'Baking' : 'Converting', cancel) : undefined;
      },
      onProgress(share) {
        // In a log, the names of the outputs show the progress well enough.
        if (bakes || process.stderr.isTTY) bar?.onProgress(share);
      },
      onFile({ file, written, diagnostics, notes }) {
        if (isBatch && !bakes) tuneForManyJobs();
        bar?.clear();
        report(diagnostics);
        for (const note of notes) console.error(printable(isBatch ? `${shortPath(file)}: ${note}` : note));
        printPaths(written);
      },
      onEnd(result, isNew) {
        bar?.end();
        if (isFirst && options.compress && result.converted.some((model) => extensionOf(model.output) === 'bin'))
          console.error('In a .bin, --compress makes only the maps smaller. Write a GLB to compress the geometry too.');
        if (isNew) printOutcome(result, isBatch);
        if (isFirst && options.watch) console.error('Watching for changes. Ctrl+C stops.');
        isFirst = false;
      },
    });
  } catch (error) {
    // The errors of a round were reported as they came.
    if (!(error instanceof DrydockError && error.result)) throw error;
  } finally {
    bar?.end();
  }
}

function printLeftOut(files: string[]): void {
  if (files.length === 0) return;
  const leftOut = `${countOf(files.length, 'earlier output')} of these models, such as ${shortPath(files[0])}`;
  console.error(printable(`Left out ${leftOut}. Name one to convert it.`));
}

function printOutcome(result: ConvertResult, isBatch: boolean): void {
  const { converted, upToDate, failed, diagnostics } = result;
  if (isBatch) {
    console.error(describeSummary(result));
    for (const { file } of failed) console.error(printable(`  failed: ${shortPath(file)}`));
  }
  const ofModels = new Set([...converted, ...upToDate, ...failed].flatMap((model) => model.diagnostics));
  report(diagnostics.filter((diagnostic) => !ofModels.has(diagnostic)));
}
