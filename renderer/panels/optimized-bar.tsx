import { RotateCw, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { compareWithBudgets, type BudgetUse } from '../../core/checks/budgets.ts';
import { countOf, formatBytes, withCommas } from '../../core/diagnostic.ts';
import type { Optimized, OptimizedLevel } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { Select } from '../controls/select.tsx';
import { change, send, settings, workspace } from '../link/state.ts';
import { isHighShown } from './baked-views.ts';
import { exportCosts, sceneCosts } from './costs.ts';
import { isSourceShown, showLevel, shownExport, shownLevel } from './optimized-view.ts';

/** Under the Optimized view: what is drawn, and what it costs beside the source. */
export function OptimizedBar(): JSX.Element | null {
  const { model, optimizingEnd } = workspace.value ?? {};
  if (settings.value.view !== 'optimized' || !model || isHighShown.value) return null;
  const [optimized, note] = [shownExport.value, noteOf()];
  return (
    <section class="optimized-bar" aria-label="Optimized">
      <div class="inline">
        <div class="segments" role="group" aria-label="Drawn">
          <Button
            label="Source"
            look="quiet"
            hint="Flip to the source (S)"
            aria-pressed={isSourceShown.value}
            onClick={() => change({ showsSource: true })}
          />
          <Button
            label={`Exported .${optimized?.format ?? settings.value.to}`}
            look="quiet"
            hint="Flip to the file that would ship (S)"
            whyNot={optimized ? undefined : 'There is no export to draw yet.'}
            aria-pressed={!isSourceShown.value}
            onClick={() => showLevel(settings.value.level)}
          />
        </div>
        {optimized && <Levels levels={optimized.levels} />}
      </div>
      {note && (
        <div class="inline">
          <p class={optimizingEnd ? 'note warning' : 'note'}>{note}</p>
          {optimizingEnd && (
            <Button label="Try again" icon={RotateCw} look="quiet" onClick={() => send({ type: 'reload' })} />
          )}
        </div>
      )}
      {optimized && <Figures {...optimized} />}
    </section>
  );
}

/** Says why the picture is not of the export as it would be now. */
function noteOf(): string | undefined {
  const { optimizing, optimizingEnd } = workspace.value ?? {};
  const drawn = shownExport.value ? 'This is the export from before.' : 'This is the source.';
  if (optimizingEnd) return `The export ${optimizingEnd === 'failed' ? 'failed' : 'was cancelled'}. ${drawn}`;
  return optimizing && `Exporting… ${drawn}`;
}

function describeLevel({ triangles, loss }: OptimizedLevel): string {
  const error = loss?.error ? `, error ${Number((100 * loss.errorShare).toPrecision(2))}%` : '';
  return countOf(triangles, 'triangle') + error;
}

function Levels({ levels }: Pick<Optimized, 'levels'>): JSX.Element | null {
  const level = levels[shownLevel.value];
  const { error = 0 } = level.loss ?? {};
  const hint = `The source lies at most ${Number(error.toPrecision(2))} from it. The error is that, as a share of its diagonal.`;
  if (levels.length === 1) return error > 0 ? <small title={hint}>{describeLevel(level)}</small> : null;
  return (
    <Select
      label="Level of detail"
      hint={`${hint} L steps through the levels.`}
      options={[...levels.keys()]}
      value={shownLevel.value}
      textOf={(at) => `LOD ${at}: ${describeLevel(levels[at])}`}
      onChange={showLevel}
    />
  );
}

function Figures({ levels, diskBytes }: Optimized): JSX.Element | null {
  const [source, made] = [sceneCosts.value, exportCosts.value[shownLevel.value]];
  if (!source) return null;
  const uses = compareWithBudgets(made, settings.value);
  return (
    <dl>
      <Figure
        name="On disk"
        hint={`With its maps${levels.length > 1 ? ' and all its levels' : ''}`}
        values={[diskBytes.exported, diskBytes.source]}
        format={formatBytes}
      />
      <Figure
        name="On the GPU"
        hint={`Maps with their mipmaps: ${formatBytes(made.textureBytes)}. Geometry: ${formatBytes(made.meshBytes)}`}
        values={[made.textureBytes + made.meshBytes, source.textureBytes + source.meshBytes]}
        format={formatBytes}
        use={uses.textureBytes}
      />
      <Figure name="Triangles" values={[made.triangles, source.triangles]} use={uses.triangles} />
      <Figure name="Draw calls" values={[made.drawCalls, source.drawCalls]} use={uses.drawCalls} />
      <Figure
        name="Samplers"
        hint="The textures that each material binds, added up"
        values={[made.samplers, source.samplers]}
      />
    </dl>
  );
}

interface FigureProps {
  name: string;
  hint?: string;
  values: [exported: number, source: number];
  format?: (value: number) => string;
  use?: BudgetUse;
}

function Figure({ name, hint, values, format = withCommas, use }: FigureProps): JSX.Element {
  const [exported, source] = values.map((value) => format(value));
  const budget = use && `${use.usedText} is ${use.isOver ? 'over' : 'within'} the budget of ${use.budgetText}`;
  return (
    <div title={[hint, budget].filter(Boolean).join('. ')}>
      <dt>{name}</dt>
      <dd class={use?.isOver ? 'over' : undefined}>
        <b>
          {use?.isOver && <TriangleAlert size={11} aria-label="Over budget" />}
          {exported}
        </b>
        <small>{exported === source ? 'the same' : `was ${source}`}</small>
      </dd>
    </div>
  );
}
