import { computed } from '@preact/signals';
import type { Costs } from '../../core/checks/budgets.ts';
import { textureCostsOf } from '../../core/checks/texture-costs.ts';
import { drawablesOf } from '../../core/content.ts';
import { drawCallsOf } from '../../core/geometry/draw-calls.ts';
import { shownContent, shownModel } from '../viewport/live-state.ts';
import { shownExport } from './optimized-view.ts';

export type ModelCosts = Costs & { samplers: number; meshBytes: number };

const sceneDrawCalls = computed(() => (shownModel.value ? drawCallsOf(shownModel.value) : 0));

/** Of the open model with its bake and its paint, whatever the user has hidden. */
export const sceneCosts = computed((): ModelCosts | undefined => {
  const content = shownContent.value;
  if (!content?.model) return undefined;
  const { summary, meshBytes = 0 } = content.model;
  const textures = textureCostsOf(drawablesOf(content)[0].materials);
  return { triangles: summary.triangles, drawCalls: sceneDrawCalls.value, meshBytes, ...textures };
});

/** By level. An engine holds all the levels at once, so the memory is that of them all. */
export const exportCosts = computed((): ModelCosts[] => {
  const { levels = [], meshBytes = 0 } = shownExport.value ?? {};
  const { textureBytes } = textureCostsOf(levels.flatMap(({ materials }) => materials));
  return levels.map(({ triangles, drawCalls, materials }) => ({
    triangles,
    drawCalls,
    samplers: textureCostsOf(materials).samplers,
    textureBytes,
    meshBytes,
  }));
});
