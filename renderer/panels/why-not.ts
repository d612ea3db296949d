import { basename } from '../../core/files/paths.ts';
import type { LoadedMaterial } from '../../core/protocol.ts';
import { settings, workspace } from '../link/state.ts';

const UNLIT_VIEWS = ['diffuse', 'misc', 'ambient', 'normals', 'texcoords', 'layout', 'roughness', 'metalness'];

/** For the heading of what only a lit view shows. */
export const unlitNote = (): string | undefined =>
  UNLIT_VIEWS.includes(settings.value.view) ? 'not in this view' : undefined;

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

/** Of all the objects. Nothing while an effect draws one, since an effect may read any setting. */
export function plainMaterials(): LoadedMaterial[] | undefined {
  const { model, objects = [] } = workspace.value ?? {};
  if (!model || objects.some(({ effect }) => effect)) return undefined;
  return [model, ...objects.map((object) => object.model)].flatMap((each) => each?.materials ?? []);
}

export const hasOwnMask = (): boolean => workspace.value?.model?.materials.some(({ maps }) => maps.misc) ?? false;
