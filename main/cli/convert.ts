import { countOf, errorOf } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { BAKE_SETTINGS } from '../../core/recipe/bake-settings.ts';
import { EXPORT_SETTINGS } from '../../core/recipe/export-settings.ts';
import { parseText } from '../../core/recipe/kinds.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { isFolder } from '../../pipeline/files/disk-files.ts';
import type { BakeOptions } from '../../pipeline/bake/bake-model.ts';
import { convertAll, describeSummary, type ConvertSummary } from '../../pipeline/convert/convert-all.ts';
import type { Conversion } from '../../pipeline/convert/convert-one.ts';
import { Ledger } from '../../pipeline/convert/ledger.ts';
import { planJobs, type ConvertRequest } from '../../pipeline/convert/plan-jobs.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { flagName, type ModelFlags } from './flags.ts';
import { tuneForManyJobs } from './many-jobs.ts';
import { namesFolder } from './output-names.ts';
import { printable, report, shortPath, usageError, withProgress } from './terminal.ts';

interface ConvertFlags extends BakeOptions {
  output: string;
  watch?: boolean;
  depfile?: string;
  force?: boolean;
}

export async function convert(inputs: string[], options: ConvertFlags, flags: ModelFlags): Promise<void> {
  const request = requestFor(inputs, options, flags);
  const ledger = new Ledger(request.isOutputFile ? undefined : request.output);
  let lastOutcome: string | undefined;

  async function convertWhatChanged(): Promise<ConvertSummary> {
    const summary = await convertAndPrint(request, ledger, lastOutcome === undefined);
    const { converted, upToDate, failed } = summary;
    const whole = [...converted, ...upToDate];
    const outcome = [whole.length, ...failed.map(({ input }) => input.path).sort()].join();
    if (converted.length === 0 && outcome === lastOutcome) return summary;
    lastOutcome = outcome;

    if (options.depfile !== undefined && whole.length > 0) {
      const { writeDepfile } = await import('./depfile.ts');
      await writeDepfile(absolute(options.depfile), [...whole, ...failed], options.output);
    }
    if (!request.isOutputFile) {
      console.error(describeSummary(summary));
      for (const { input } of failed) console.error(printable(`  failed: ${shortPath(input.path)}`));
    }
    if (whole.length + failed.length === 0 && !options.watch) {
      report([errorOf('there are no models in it to convert', { file: request.inputs[0] })]);
    }
    return summary;
  }

  if (options.watch) await (await import('./watch.ts')).keepCurrent(convertWhatChanged);
  else await convertWhatChanged();
}

function requestFor(typed: string[], options: ConvertFlags, flags: ModelFlags): ConvertRequest {
  const { raw, threads, device, force } = options;
  const [inputs, output] = [[...new Set(typed.map(absolute))], absolute(options.output)];
  const isOutputFile = !namesFolder(options.output);
  if (isOutputFile) {
    const [format, { to = format }] = [extensionOf(output), flags.settings ?? {}];
    if (!parseText(EXPORT_SETTINGS.to.kind, format))
      throw usageError('the output must end in .bin or .glb, or be a folder');
    if (to !== format) throw usageError(`--to ${to} does not fit an output that ends in .${format}`);
    if (inputs.length > 1 || isFolder(inputs[0])) {
      throw usageError('with several inputs or a folder, the output must be a folder');
    }
  }
  const recordsFolders = options.watch === true || options.depfile !== undefined;
  return { inputs, output, isOutputFile, force, flags, recordsFolders, bake: { raw, threads, device } };
}

async function convertAndPrint(request: ConvertRequest, ledger: Ledger, isFirst: boolean): Promise<ConvertSummary> {
  const { isOutputFile, flags, bake: { raw, threads } = {} } = request;
  const { settings = {} } = flags;
  const plan = await planJobs(request);
  const bakes = settings.ao ?? plan.jobs.some(({ recipe }) => recipe.settings.ao);
  const [bakeFlag] = [...Object.keys(pickSettings(BAKE_SETTINGS, settings)), ...(raw ? ['raw'] : [])];
  if (isFirst && bakeFlag && !bakes) throw usageError(`--${flagName(bakeFlag)} is a setting of the bake: add --ao`);
  if (isFirst && plan.leftOut.length > 0) {
    const leftOut = `${countOf(plan.leftOut.length, 'earlier output')} of these models, such as ${shortPath(plan.leftOut[0])}`;
    console.error(printable(`Left out ${leftOut}. Name one to convert it.`));
  }

  if (isOutputFile && !bakes) return convertAll(plan, { ledger, onConversion: (each) => print(each, false) });
  return withProgress(bakes ? 'Baking' : 'Converting', ({ signal, onProgress, clear }) =>
    convertAll(plan, {
      ledger,
      threads,
      signal,
      // In a log, the names of the outputs show the progress well enough.
      onProgress: bakes || process.stderr.isTTY ? onProgress : undefined,
      onConversion(conversion) {
        if (!bakes) tuneForManyJobs();
        clear();
        print(conversion, !isOutputFile);
      },
    }),
  );
}

/** With `--watch`, these are tried again and again, and told of once. */
const lockedOut = new Set<string>();

function print({ input, written, diagnostics, notes, isLocked }: Conversion, isOneOfMany: boolean): void {
  if (lockedOut.has(input.path) && isLocked) return;
  if (isLocked) lockedOut.add(input.path);
  else lockedOut.delete(input.path);
  report(diagnostics);
  for (const note of notes) console.error(printable(isOneOfMany ? `${shortPath(input.path)}: ${note}` : note));
  for (const file of written) console.log(printable(shortPath(file)));
}
