import { TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { compareWithBudgets, type BudgetUse, type Costs } from '../../core/checks/budgets.ts';
import type { ModelSummary } from '../../core/checks/summary.ts';
import { formatBytes, withCommas } from '../../core/diagnostic.ts';
import { changesTextures } from '../../core/recipe/texture-settings.ts';
import { settings, workspace } from '../link/state.ts';
import { shownDrawCalls } from '../viewport/live-state.ts';
import { exportCosts, sceneCosts } from './costs.ts';

/** The model's counts, each with its budget. */
export function SceneFacts({ triangles, vertices, lines, points }: ModelSummary): JSX.Element {
  const { drawCalls = 0, textureBytes = 0 } = sceneCosts.value ?? {};
  const own = { triangles, drawCalls: shownDrawCalls.value, textureBytes };
  const shipped = shippedCostsOf({ ...own, drawCalls });
  const uses = compareWithBudgets({ ...own, ...shipped }, settings.value);
  const budgeted = (cost: keyof Costs): Pick<FactProps, 'use' | 'isOfExport' | 'isUnknown'> => ({
    use: uses[cost],
    isOfExport: shipped[cost] !== undefined && shipped[cost] !== own[cost],
    isUnknown: shipped[cost] === undefined,
  });
  return (
    <dl class="facts">
      {triangles > 0 && <Fact name="Triangles" value={withCommas(triangles)} {...budgeted('triangles')} />}
      {triangles > 0 && <Fact name="Vertices" value={withCommas(vertices)} />}
      {lines && <Fact name="Lines" value={withCommas(lines)} />}
      {points && <Fact name="Points" value={withCommas(points)} />}
      <Fact name="Draw calls" value={withCommas(own.drawCalls)} {...budgeted('drawCalls')} />
      <Fact name="Texture memory" value={formatBytes(textureBytes)} {...budgeted('textureBytes')} />
    </dl>
  );
}

/** A budget is for what ships. It leaves out what only an export could tell. */
function shippedCostsOf({ triangles, drawCalls, textureBytes }: Costs): Partial<Costs> {
  const { optimizing, optimizingEnd } = workspace.value ?? {};
  const exported = (optimizing ?? optimizingEnd) ? undefined : exportCosts.value.at(0);
  const { triangles: most, optimizeTextures } = settings.value;
  const isSimplified = most !== 'none' && most < triangles;
  const keepsMaps = !isSimplified && !optimizeTextures && !changesTextures(settings.value);
  return exported ?? { triangles: isSimplified ? most : triangles, drawCalls, ...(keepsMaps && { textureBytes }) };
}

interface FactProps {
  name: string;
  value: string;
  use?: BudgetUse;
  /** What is held against the budget is not `value`. */
  isOfExport?: boolean;
  isUnknown?: boolean;
}

function Fact({ name, value, use, isOfExport, isUnknown }: FactProps): JSX.Element {
  const isOver = use?.isOver === true && !isUnknown;
  const verdict = isOfExport ? `Ships ${use?.usedText} of` : isOver ? 'Over the budget of' : 'Budget:';
  return (
    <>
      <dt>{name}</dt>
      <dd class={isOver && !isOfExport ? 'over' : undefined}>{value}</dd>
      {use && (
        <dd
          class={isOver ? 'budget over' : 'budget'}
          title={
            isUnknown ? 'The export changes the maps. The Optimized view (2) tells what they then take.' : undefined
          }
        >
          {isOver && <TriangleAlert size={11} aria-hidden />}
          {verdict} {use.budgetText}
          {isUnknown && ', once exported'}
        </dd>
      )}
    </>
  );
}
