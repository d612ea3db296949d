import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { writeEffects } from '../../pipeline/export/export-effects.ts';
import { openEffects, pickEffect } from '../../pipeline/open/open-effect.ts';
import { splitEffectName } from './effect-flags.ts';
import { absolute } from './flags.ts';
import { printable, report, shortPath } from './terminal.ts';

interface ExportFlags {
  output: string;
  root?: string;
  choose?: Record<string, string>;
}

export async function exportEffects(given: string, { output, root, choose = {} }: ExportFlags): Promise<void> {
  const { file, name } = splitEffectName(given);
  const only = name === undefined ? undefined : { name };
  const opened = await openEffects({
    file,
    only,
    root: root && absolute(root),
    choices: choose,
    files: new DiskFiles(),
  });
  const picked = name === undefined ? undefined : pickEffect(opened, file, name);
  report((picked ?? opened).diagnostics);

  const effects = picked ? [picked.effect ?? []].flat() : opened.effects;
  for (const path of await writeEffects(effects, absolute(output))) console.log(printable(shortPath(path)));
}
