import { basename, dirname, join, relative } from 'pathe';
import { errorOf, warning } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { extensionOf, isInside, stemOf } from '../../core/files/paths.ts';
import { isShape } from '../../core/model/shapes.ts';
import { isFolder, isSameFile, statOf } from '../files/disk-files.ts';
import { readSidecar } from '../files/sidecar-file.ts';
import { isWrittenByDrydock } from '../files/marks.ts';
import { listFiles, looksLikeModel } from '../open/list-assets.ts';
import type { ConvertJob } from './convert-one.ts';

export interface Planned extends Pick<ConvertJob, 'input' | 'output' | 'remark'> {
  /** The folder among the inputs in which it was found. */
  folder?: string;
}

/** Where each model of these files and folders goes. Without `format`, each model's saved settings choose. */
export async function planOutputs(
  inputs: string[],
  target: string,
  format: string | undefined,
  files: FileSource,
): Promise<Planned[]> {
  const folders = new Set(inputs.filter(isFolder));
  const plan = new Map<string, Planned>();
  for (const path of inputs) {
    const folder = folders.has(path) ? path : undefined;
    const top = folder && folders.size > 1 ? join(target, basename(folder)) : target;
    for (const input of folder ? modelsIn(folder, target, files) : [path]) {
      const name = `${stemOf(input).replace(/^shape:/, '')}.${format ?? (await savedFormat(input, files))}`;
      const output = join(top, folder ? relative(folder, dirname(input)) : '', name);
      if (!plan.has(input)) plan.set(input, { input, output, folder });
    }
  }
  const planned = [...plan.values()];
  const realInputs = new Set(planned.map(({ input }) => files.realPath(input)));
  const sourceFolders = new Set([...realInputs].map((input) => dirname(input)));
  const isSource = (real: string): boolean =>
    realInputs.has(real) || (sourceFolders.has(dirname(real)) && !isWrittenByDrydock(real));
  const rivalries = rivalriesIn(planned);
  for (const each of planned) {
    const hitsSource = statOf(each.output) && isSource(files.realPath(each.output));
    const obstacle = rivalries.get(each) ?? (hitsSource && `${basename(each.output)} is a source file`);
    if (!obstacle || isShape(each.input) || isSameFile(each.input, each.output)) continue;
    each.output = join(dirname(each.output), `${basename(each.input)}.${extensionOf(each.output)}`);
    each.remark = warning(`it is written to ${basename(each.output)}, because ${obstacle}`, { file: each.input });
  }
  for (const [each, obstacle] of rivalriesIn(planned)) {
    each.remark = errorOf(`it is not converted, because ${obstacle}`, { file: each.input });
  }
  return planned;
}

function modelsIn(folder: string, target: string, files: FileSource): string[] {
  const [realFolder, realTarget] = [files.realPath(folder), files.realPath(target)];
  const holdsOutputs = isInside(realFolder, realTarget);
  const isOwnOutput = (path: string): boolean =>
    holdsOutputs && isInside(realTarget, files.realPath(path)) && isWrittenByDrydock(path);
  return listFiles(folder, files).filter((path) => looksLikeModel(path) && !isOwnOutput(path));
}

/** A sidecar that cannot be read is reported when its model is converted. */
async function savedFormat(input: string, files: FileSource): Promise<string> {
  return (await readSidecar(input, files).catch(() => undefined))?.settings.to ?? 'bin';
}

/**
 * Names are compared as Windows and macOS would, and without the extension, because the maps beside an output are
 * named after its stem.
 */
function rivalriesIn(planned: Planned[]): Map<Planned, string> {
  const keyOf = ({ output }: Planned): string => join(dirname(output), stemOf(output)).normalize().toLowerCase();
  const claims = new Map<string, Planned[]>();
  for (const each of planned) claims.set(keyOf(each), [...(claims.get(keyOf(each)) ?? []), each]);
  return new Map(
    planned.flatMap((each): [Planned, string][] => {
      const rival = claims.get(keyOf(each))?.find((other) => other !== each);
      return rival ? [[each, `${relative(dirname(each.input), rival.input)} would get the same name`]] : [];
    }),
  );
}
