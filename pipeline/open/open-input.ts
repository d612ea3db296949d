import type { FileSource } from '../../core/files/file-source.ts';
import type { MapChoice } from '../../core/maps/map-choice.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/recipe/settings.ts';
import { readSidecar } from '../files/sidecar-file.ts';
import { openModel, type OpenedModel } from './open-model.ts';

/** What every command that opens a model is told. */
export interface ModelFlags {
  root?: string;
  maps: MapChoice[];
  /** For the texture parameters of an effect. */
  textures?: Record<string, string>;
  /** Only those given, so that the model's saved settings fill in the rest. */
  settings: Partial<Settings>;
}

/** Opens a model as the window would show it: flags overrule its saved settings, and those the defaults. */
export async function openInput(
  path: string,
  flags: ModelFlags,
  files: FileSource,
): Promise<OpenedModel & { settings: Settings }> {
  const saved = await readSidecar(path, files);
  const opened = await openModel(
    { path, root: flags.root, choices: [...saved.maps, ...flags.maps], links: saved.links },
    files,
  );
  return {
    ...opened,
    diagnostics: [...(saved.warnings ?? []), ...opened.diagnostics],
    settings: { ...DEFAULT_SETTINGS, ...saved.settings, ...flags.settings },
  };
}
