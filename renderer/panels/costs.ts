import { computed } from '@preact/signals';
import type { Costs } from '../../core/checks/budgets.ts';
import { textureCostsOf } from '../../core/checks/texture-costs.ts';
import { drawablesOf } from '../../core/content.ts';
import { drawCalls, shownContent } from '../viewport/live-state.ts';
import { shownExport } from './optimized-view.ts';

export type ModelCosts = Costs & { samplers: number; meshBytes: number };

/** Of the open model as it is drawn, with its bake and its paint. */
export const sceneCosts = computed((): ModelCosts | undefined => {
  const content = shownContent.value;
  if (!content?.model) return undefined;
  const { summary, meshBytes = 0 } = content.model;
  const textures = textureCostsOf(drawablesOf(content)[0].materials);
  return { triangles: summary.triangles, drawCalls: drawCalls.value.scene, meshBytes, ...textures };
});

/** By level. An engine holds all the levels at once, so the memory is that of them all. */
export const exportCosts = computed((): ModelCosts[] => {
  const { levels = [], meshBytes = 0 } = shownExport.value ?? {};
  const { textureBytes } = textureCostsOf(levels.flatMap(({ materials }) => materials));
  return levels.map(({ triangles, materials }, at) => ({
    triangles,
    drawCalls: drawCalls.value.levels.at(at) ?? 0,
    samplers: textureCostsOf(materials).samplers,
    textureBytes,
    meshBytes,
  }));
});
