import { basename } from '../../core/files/paths.ts';
import { workspace } from '../link/state.ts';

/** Why there is nothing to bake or export. */
export function whyNoModel(): string | undefined {
  const { model, failed } = workspace.value ?? {};
  if (failed) return `${basename(failed.path)} cannot be read.`;
  return model ? undefined : 'No model is open.';
}

/** Why a tool for surfaces has nothing to work on. */
export function whyNoSurface(): string | undefined {
  return workspace.value?.model?.summary.triangles === 0 ? 'This needs triangles, and the model has none.' : undefined;
}
