import { warning } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { bakeModel } from '../bake/bake-model.ts';
import { startBaker } from '../bake/baker.ts';
import { encodeMaps } from '../bake/occlusion-png.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { writeOutputs } from '../files/write-output.ts';
import { openInput } from '../open/open-input.ts';
import { failingAs, UsageError } from './errors.ts';
import { modelFlagsOf, pathOf } from './options.ts';
import type { BakeOptions, BakeResult, Path } from './types.ts';

export async function bake(file: Path, target: Path, options: BakeOptions): Promise<BakeResult> {
  const [path, output, flags] = [pathOf(file), pathOf(target), modelFlagsOf(options)];
  const { raw, threads, device, signal, onProgress } = options;
  if (extensionOf(output) !== 'png') throw new UsageError(() => 'the output of bake must end in .png');
  return failingAs(path, signal, async (diagnostics) => {
    const baker = startBaker(threads);
    try {
      const files = new DiskFiles();
      const opened = await openInput(path, flags, files);
      diagnostics.push(...opened.diagnostics);
      const { settings } = opened.recipe;
      const control = { raw, threads, device, signal, onProgress, baker, keepsUvs: true, isPure: true };
      const { maps, warnings } = await bakeModel(opened.model, settings, files, control);
      diagnostics.push(...warnings.map((message) => warning(message, { file: path })));
      const [{ png, uvSet }] = await encodeMaps(maps, settings.strength);
      const reads = [...files.dependencies.keys(), ...opened.search.found.filter((found) => found !== null)];
      signal?.throwIfAborted();
      await writeOutputs([{ path: output, data: png, isNamed: true }], { reads });
      return { written: [output], uvSet, diagnostics };
    } finally {
      baker.close();
    }
  });
}
