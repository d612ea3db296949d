import { countOf } from '../../core/diagnostic.ts';
import { BAKE_SETTINGS } from '../../core/settings/bake-settings.ts';
import { pickSettings } from '../../core/settings/setting.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { exportModel, type ExportRequest } from '../jobs/export-model.ts';
import { ensureTangents } from '../jobs/open-model.ts';
import type { BakeFlags } from './bake-input.ts';
import { flagName, type ModelFlags } from './flags.ts';
import { openInput } from './open-input.ts';
import { pairWithOutputs } from './output-names.ts';
import { EXIT, printable, report, reportFailure, shortPath, usageError } from './terminal.ts';

interface ConvertFlags extends BakeFlags {
  output: string;
  ao?: boolean;
  embed?: boolean;
}

export async function convert(inputs: string[], options: ConvertFlags, flags: ModelFlags): Promise<void> {
  const [bakeFlag] = [...Object.keys(pickSettings(BAKE_SETTINGS, flags.settings)), ...(options.raw ? ['raw'] : [])];
  if (bakeFlag && !options.ao) throw usageError(`--${flagName(bakeFlag)} is a setting of the bake: add --ao`);
  for (const [path, output] of pairWithOutputs(inputs, options.output, 'bin')) {
    await convertOne(path, output, options, flags).catch((error: unknown) => reportFailure(error, path));
    if (process.exitCode === EXIT.cancelled) return;
  }
}

async function convertOne(path: string, output: string, options: ConvertFlags, flags: ModelFlags): Promise<void> {
  const files = new DiskFiles();
  const opened = await openInput(path, flags, files);
  report(opened.diagnostics);
  let model = await ensureTangents(opened.model, opened.isFinished);

  let occlusion: ExportRequest['occlusion'] = [];
  if (options.ao) {
    const { bakeInput, layOutInput } = await import('./bake-input.ts');
    const plan = await layOutInput(model, opened.settings.size);
    occlusion = await bakeInput({ ...opened, ...plan, path }, options, files);
    model = plan.model;
  }
  const { written, embeddedMaps } = await exportModel({ model, output, occlusion, settings: opened.settings }, files);
  if (embeddedMaps > 0 && !options.embed) {
    console.error(`The .bin holds ${countOf(embeddedMaps, 'map')} that no relative path from its folder could reach.`);
  }
  for (const file of written) console.log(printable(shortPath(file)));
}
