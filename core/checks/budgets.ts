import { formatBytes, withCommas } from '../diagnostic.ts';
import type { BudgetSettings } from '../recipe/budget-settings.ts';
import { bytesIn } from '../recipe/memory-size.ts';

/** What it costs to draw a model. */
export interface Costs {
  triangles: number;
  drawCalls: number;
  /** On the GPU, with mipmaps. */
  textureBytes: number;
}

export interface BudgetUse {
  used: number;
  budget: number;
  isOver: boolean;
  /** The two figures for a user. They read alike only if they are equal. */
  usedText: string;
  budgetText: string;
}

/** Each cost that is given and has a budget, beside that budget. To reach a budget is not to pass it. */
export function compareWithBudgets(
  { triangles, drawCalls, textureBytes }: Partial<Costs>,
  { maxTriangles, maxDrawCalls, maxTextureMemory }: BudgetSettings,
): Partial<Record<keyof Costs, BudgetUse>> {
  const uses: Partial<Record<keyof Costs, BudgetUse>> = {};
  if (triangles !== undefined && maxTriangles !== 'none') uses.triangles = useOf(triangles, maxTriangles, withCommas);
  if (drawCalls !== undefined && maxDrawCalls !== 'none') uses.drawCalls = useOf(drawCalls, maxDrawCalls, withCommas);
  if (textureBytes !== undefined && maxTextureMemory !== 'none') {
    const [used, budget] = [Math.round(textureBytes), bytesIn(maxTextureMemory)];
    const isTooClose = used !== budget && formatBytes(used) === formatBytes(budget);
    uses.textureBytes = useOf(used, budget, isTooClose ? (bytes) => `${withCommas(bytes)} bytes` : formatBytes);
  }
  return uses;
}

function useOf(used: number, budget: number, format: (figure: number) => string): BudgetUse {
  return { used, budget, isOver: used > budget, usedText: format(used), budgetText: format(budget) };
}
