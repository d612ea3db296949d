import { warning } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { startBaker } from '../../pipeline/bake/baker.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { withMark } from '../../pipeline/files/marks.ts';
import { writeOutputs } from '../../pipeline/files/write-output.ts';
import { bakeModel, type BakeOptions } from '../../pipeline/bake/bake-model.ts';
import { encodeMaps } from '../../pipeline/bake/occlusion-png.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { openInput } from '../../pipeline/open/open-input.ts';
import { type ModelFlags } from './flags.ts';
import { printable, report, reportFailure, shortPath, usageError, withProgress } from './terminal.ts';

export async function bake(file: string, options: BakeOptions & { output: string }, flags: ModelFlags): Promise<void> {
  const [path, output] = [absolute(file), absolute(options.output)];
  if (extensionOf(output) !== 'png') throw usageError('the output of bake must end in .png');
  const baker = startBaker(options.threads);
  try {
    const files = new DiskFiles();
    const opened = await openInput(path, flags, files);
    report(opened.diagnostics);
    const { settings } = opened.recipe;
    const { maps, warnings } = await withProgress('Baking', (control) =>
      bakeModel(opened.model, settings, files, { ...options, ...control, baker, coverages: [{}] }),
    );
    report(warnings.map((message) => warning(message, { file: path })));
    const [{ png, uvSet }] = await encodeMaps(maps, settings.strength);
    const reads = [...files.dependencies.keys(), ...opened.search.found.filter((found) => found !== null)];
    await writeOutputs([{ path: output, data: withMark('bake', png), isNamed: true }], { reads });
    if (uvSet > 0) console.error(`The map is laid out for UV set ${uvSet}, the first that is unique.`);
    console.log(printable(shortPath(output)));
  } catch (error) {
    reportFailure(error, path);
  } finally {
    baker.close();
  }
}
