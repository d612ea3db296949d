import * as z from 'zod/mini';
import type { Diagnostic } from '../diagnostic.ts';
import type { Layer } from './layers.ts';
import { withFiles } from './recipe.ts';
import { COMMON_PARTS } from './schemas.ts';
import { LAYER_NAMES, layerSchema, SettingsFile, type FilePlaces } from './settings-file.ts';

// `drydock.json`, which gives settings to all models under its folder. It names no export, so it cannot redirect a write.

export interface FolderFile {
  settings: Layer;
  /** The folders above it do not count. */
  isRoot: boolean;
  warnings: Diagnostic[];
}

export const folderSchema = z.partial(
  z.object({
    $schema: z.string(),
    version: z.literal([1, 2]),
    root: z.boolean(),
    settings: z.intersection(COMMON_PARTS.settings, layerSchema),
  }),
);

const OF_ONE_MODEL = ['maps', 'links', 'exports', 'exportsOf', 'objects', 'tuning'];

const FAULTS: Record<string, string> = {
  '': 'this file must hold an object, such as { "settings": { "maxTriangles": 5000 } }',
  $schema: '"$schema" must be a path or an address',
  version: 'this Drydock reads settings files with "version": 1 or 2',
  root: '"root" must be true or false',
};

export function parseFolderFile(bytes: Uint8Array, places: FilePlaces): FolderFile {
  const source = new SettingsFile(bytes, places);
  const { root = false, settings = {} } = source.read(folderSchema, ([section = '']) => FAULTS[section]);
  const explain = (name: string): string | undefined =>
    OF_ONE_MODEL.includes(name) ? "only a model's own recipe may hold it" : undefined;
  const unknown = [
    ...source.unknownMembers([], Object.keys(folderSchema.shape), explain),
    ...source.unknownMembers(['settings'], LAYER_NAMES, explain),
  ];
  return {
    settings: withFiles(settings, source.resolve),
    isRoot: root,
    warnings: unknown.map(({ warning }) => warning),
  };
}
