import type { FileSource } from '../../core/files/file-source.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings/settings.ts';
import { readSidecar } from '../files/sidecar-file.ts';
import { openModel, type OpenedModel } from '../jobs/open-model.ts';
import type { ModelFlags } from './flags.ts';

/** Opens a model as the window would show it: flags overrule its saved settings, and those the defaults. */
export async function openInput(
  path: string,
  flags: ModelFlags,
  files: FileSource,
): Promise<OpenedModel & { settings: Settings }> {
  const saved = await readSidecar(path, files);
  const opened = await openModel({ path, root: flags.root, choices: [...saved.maps, ...flags.maps] }, files);
  return { ...opened, settings: { ...DEFAULT_SETTINGS, ...saved.settings, ...flags.settings } };
}
