import type { FileSource } from '../../core/files/file-source.ts';
import { isShape } from '../../core/model/shapes.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Sidecar } from '../../core/settings/sidecar.ts';

export function sidecarPath(model: string): string {
  return `${model}.drydock.json`;
}

/** Empty when the model has no saved settings. */
export async function readSidecar(model: string, files: FileSource): Promise<Sidecar> {
  const path = sidecarPath(model);
  if (isShape(model) || !files.exists(path)) return { settings: {}, maps: [] };
  const { parseSidecar } = await import('../../core/settings/sidecar.ts');
  return parseSidecar(files.read(path, LIMITS.textBytes), path);
}
