import { errorOf, hasErrors, toDiagnostic, type Diagnostic } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { BAKE_SETTINGS } from '../../core/recipe/bake-settings.ts';
import { EXPORT_SETTINGS } from '../../core/recipe/export-settings.ts';
import { DIRT_BAKE_SETTINGS } from '../../core/recipe/paint-settings.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { convertAll, type ConvertSummary } from '../convert/convert-all.ts';
import type { Conversion } from '../convert/convert-one.ts';
import { Ledger } from '../convert/ledger.ts';
import { planJobs, type ConvertRequest } from '../convert/plan-jobs.ts';
import { namesFolder } from '../files/names-folder.ts';
import { isFolder, type Dependencies } from '../files/disk-files.ts';
import { failingAs, failure, UsageError } from './errors.ts';
import { asText, modelFlagsOf, pathOf } from './options.ts';
import type { ConvertedModel, ConvertOptions, ConvertResult, Path } from './types.ts';

export async function convert(inputs: readonly Path[], output: Path, options: ConvertOptions): Promise<ConvertResult> {
  const { watch, signal } = options;
  const request = requestFor(inputs, asText(output), options);
  return failingAs(request.inputs[0], signal, async () => {
    const rounds = new Rounds(request, asText(output), options);
    if (watch) return (await import('../convert/keep-current.ts')).keepCurrent(() => rounds.next(), signal);
    const { result } = await rounds.next();
    if (hasErrors(result.diagnostics)) throw failure(result.diagnostics, result);
    return result;
  });
}

function requestFor(typed: readonly Path[], typedOutput: string, options: ConvertOptions): ConvertRequest {
  const { raw, threads, device, force, watch, depfile } = options;
  const [inputs, output, flags] = [[...new Set(typed.map(pathOf))], pathOf(typedOutput), modelFlagsOf(options)];
  const isOutputFile = !namesFolder(typedOutput);
  if (isOutputFile) {
    const [format, to] = [extensionOf(output), options.to];
    if (!EXPORT_SETTINGS.to.kind.accepts(format))
      throw new UsageError('the output must end in .bin or .glb, or be a folder');
    if (to && to !== format)
      throw new UsageError((spell) => `${spell('to')} ${to} does not fit an output that ends in .${format}`);
    if (inputs.length > 1 || isFolder(inputs[0]))
      throw new UsageError('with several inputs or a folder, the output must be a folder');
  }
  const recordsFolders = watch === true || depfile !== undefined;
  return { inputs, output, isOutputFile, force, flags, recordsFolders, bake: { raw, threads, device } };
}

/** Each round converts what has changed since the one before. */
class Rounds {
  private readonly ledger: Ledger;
  /** These are tried again and again, and told of once. */
  private readonly lockedOut = new Set<string>();
  private lastOutcome?: string;

  constructor(
    private readonly request: ConvertRequest,
    private readonly typedOutput: string,
    private readonly options: ConvertOptions,
  ) {
    this.ledger = new Ledger(request.isOutputFile ? undefined : request.output);
  }

  async next(): Promise<{ result: ConvertResult; watchList: Dependencies }> {
    const summary = await this.convertWhatChanged();
    const { converted, upToDate, failed, watchList } = summary;
    const outcome = [converted.length + upToDate.length, ...failed.map(({ input }) => input.path).sort()].join();
    const isNew = converted.length > 0 || outcome !== this.lastOutcome;
    this.lastOutcome = outcome;

    const tried = [...converted, ...upToDate, ...failed];
    const result = {
      converted: converted.map(describe),
      upToDate: upToDate.map(describe),
      failed: failed.map(describe),
      written: converted.flatMap(({ written }) => written),
      diagnostics: [...tried.flatMap(({ diagnostics }) => diagnostics), ...(isNew ? await this.finish(tried) : [])],
    };
    this.options.onEnd?.(result, isNew);
    return { result, watchList };
  }

  private async convertWhatChanged(): Promise<ConvertSummary> {
    const { ledger, lockedOut, options } = this;
    const { threads, signal, onProgress, onStart, onFile } = options;
    const plan = await planJobs(this.request);
    const all = plan.jobs.map(({ recipe }) => recipe.settings);
    const simplifies = all.some(({ triangles }) => triangles !== 'none');
    const bakes = simplifies || (this.request.flags.settings?.ao ?? all.some(({ ao }) => ao));
    const others = (['raw', 'uvSet', 'material'] as const).filter((name) => (options[name] ?? false) !== false);
    const ofDirt: readonly string[] = all.some(({ autoDirt }) => autoDirt) ? DIRT_BAKE_SETTINGS : [];
    const bakeOptions = [...Object.keys(pickSettings(BAKE_SETTINGS, options)), ...others];
    const bakeOption = bakeOptions.find((name) => !ofDirt.includes(name));
    if (this.lastOutcome === undefined && bakeOption && !bakes)
      throw new UsageError(
        (spell) => `${spell(bakeOption)} is a setting of the bake: add ${spell('ao')} or ${spell('bake')}`,
      );
    onStart?.({ files: plan.jobs.map(({ input }) => input.path), leftOut: plan.leftOut, bakes });

    function onConversion(conversion: Conversion): void {
      const { input, isLocked } = conversion;
      if (isLocked && lockedOut.has(input.path)) return;
      if (isLocked) lockedOut.add(input.path);
      else lockedOut.delete(input.path);
      onFile?.(describe(conversion));
    }
    return convertAll(plan, { ledger, threads, signal, onProgress, onConversion });
  }

  /** Writes the depfile, and gives the problems of the round as a whole. */
  private async finish(tried: Conversion[]): Promise<Diagnostic[]> {
    const { depfile, watch } = this.options;
    if (tried.length === 0 && !watch)
      return [errorOf('there are no models in it to convert', { file: this.request.inputs[0] })];
    if (depfile === undefined || tried.every(({ written }) => written.length === 0)) return [];
    const [{ writeDepfile }, path] = [await import('../convert/depfile.ts'), pathOf(depfile)];
    return writeDepfile(path, tried, this.typedOutput).catch((error: unknown) => [toDiagnostic(error, path)]);
  }
}

function describe({ input, output, written, levels, diagnostics, notes }: Conversion): ConvertedModel {
  return { file: input.path, output, written, ...(levels && { levels }), diagnostics, notes };
}
