import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { writeEffects } from '../../pipeline/export/export-effects.ts';
import { absolute } from '../../pipeline/files/typed-path.ts';
import { openEffects, pickEffect } from '../../pipeline/open/open-effect.ts';
import { splitEffectName } from './effect-flags.ts';
import { printPaths, report } from './terminal.ts';

interface ExportFlags {
  output: string;
  root?: string;
  force?: boolean;
  choose?: Record<string, string>;
}

export async function exportEffects(given: string, { output, root, choose = {}, force }: ExportFlags): Promise<void> {
  const { file, name } = splitEffectName(given);
  const only = name === undefined ? undefined : { name };
  const files = new DiskFiles();
  const opened = await openEffects({ file, only, root: root && absolute(root), choices: choose, files });
  const picked = name === undefined ? undefined : pickEffect(opened, file, name);
  report((picked ?? opened).diagnostics);

  const effects = picked ? [picked.effect ?? []].flat() : opened.effects;
  const written = await writeEffects(effects, absolute(output), { reads: files.dependencies.keys(), force });
  printPaths(written);
}
