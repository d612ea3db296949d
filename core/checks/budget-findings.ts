import { formatBytes, withCommas } from '../diagnostic.ts';
import type { BudgetSettings } from '../recipe/budget-settings.ts';
import type { Finding, Rule } from '../rules.ts';
import { compareWithBudgets, type Costs } from './budgets.ts';
import type { Shipped } from './shipped-maps.ts';

const WORDS: Record<keyof Costs, [rule: Rule, noun: string, format: (figure: number) => string]> = {
  triangles: ['max-triangles', 'triangle count', withCommas],
  drawCalls: ['max-draw-calls', 'draw call count', withCommas],
  textureBytes: ['max-texture-memory', 'texture memory', formatBytes],
};

/** An error for each budget that the export would pass, and a note for each that only the model as it is passes. */
export function judgeCosts(own: Partial<Costs>, shipped: Partial<Costs>, budgets: BudgetSettings): Finding[] {
  const [before, after] = [compareWithBudgets(own, budgets), compareWithBudgets(shipped, budgets)];
  return (Object.keys(after) as (keyof Costs)[]).flatMap((cost): Finding | [] => {
    const [[rule, noun, format], use] = [WORDS[cost], after[cost]];
    if (!use || !(use.isOver || before[cost]?.isOver)) return [];
    const { usedText, budgetText, isOver } = use;
    const figure =
      own[cost] === shipped[cost]
        ? `is ${usedText}`
        : `is ${format(own[cost] ?? 0)}, and its export settings make that about ${usedText}`;
    const message = `its ${noun} ${figure}, which is ${isOver ? 'over' : 'within'} the budget of ${budgetText}`;
    return { rule, severity: isOver ? 'error' : 'note', message };
  });
}

/** It is only a warning, as it was before there were budgets. */
export function judgeSize({ source, ...shipped }: Shipped, { textureSizeBudget: most }: BudgetSettings): Finding[] {
  if (Math.max(source.width, source.height) <= most) return [];
  const isOver = Math.max(shipped.width, shipped.height) > most;
  const scaled = shipped.width < source.width ? `, and ships at ${shipped.width} x ${shipped.height}` : '';
  const size = `${source.width} x ${source.height}${scaled}, which is ${isOver ? 'over' : 'within'} ${most} a side`;
  const message = `${source.name} is ${isOver ? 'oversized: ' : ''}${size}`;
  return [{ rule: 'max-texture-size', severity: isOver ? 'warning' : 'note', message }];
}
