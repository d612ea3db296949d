import { computed } from '@preact/signals';
import { Eye, EyeOff, Focus } from 'lucide-preact';
import type { JSX } from 'preact';
import { countOf, withCommas } from '../../core/diagnostic.ts';
import { Button } from '../controls/button.tsx';
import { LongList } from '../controls/long-list.tsx';
import { Section } from '../controls/section.tsx';
import { settings, workspace } from '../link/state.ts';
import { hiddenNodes, hideNodes, showAll, shownModel, soloMaterial } from '../viewport/live-state.ts';
import { BakeRole } from './bake-role.tsx';
import { SceneFacts } from './scene-facts.tsx';
import { treeRowsOf, type TreeRow } from './scene-tree.ts';

const MOST_INDENT = 8;

const bakes = computed(() => settings.value.ao);
const rows = computed(() => (shownModel.value ? treeRowsOf(shownModel.value) : []));

export function ScenePanel(): JSX.Element | null {
  const summary = workspace.value?.model?.summary;
  if (!summary) return null;
  return (
    <Section title="Scene" note={countOf(summary.objects, 'object')}>
      <SceneFacts {...summary} />
      <LongList
        label="Objects"
        items={rows.value}
        rowHeight={22}
        heightShare={0.22}
        row={(row, tabIndex) => <NodeRow row={row} tabIndex={tabIndex} />}
      />
      {(rows.value.some(({ node }) => hiddenNodes.value[node]) || soloMaterial.value !== undefined) && (
        <Button label="Show all" icon={Eye} onClick={showAll} />
      )}
    </Section>
  );
}

function NodeRow({ row, tabIndex }: { row: TreeRow; tabIndex: number }): JSX.Element {
  const name = row.name || '(unnamed)';
  const isHidden = hiddenNodes.value[row.node];
  const hide = (choose: (isInBranch: boolean, wasHidden: boolean) => boolean): void => {
    const start = rows.value.indexOf(row);
    const [branch, before] = [new Set(rows.value.slice(start, row.end).map(({ node }) => node)), hiddenNodes.value];
    hideNodes((node) => choose(branch.has(node), before[node]));
  };
  return (
    <div class="node-row" style={{ paddingLeft: `${10 * Math.min(row.depth, MOST_INDENT)}px` }}>
      <span class={isHidden ? 'faint' : undefined} title={name}>
        {name}
      </span>
      <small>{withCommas(row.primitives)}</small>
      {bakes.value && row.name && <BakeRole name={row.name} tabIndex={tabIndex} />}
      <Button
        label={`Isolate ${name}`}
        icon={Focus}
        look="bare"
        tabIndex={tabIndex}
        onClick={() => hide((isInBranch) => !isInBranch)}
      />
      <Button
        label={`${isHidden ? 'Show' : 'Hide'} ${name}`}
        icon={isHidden ? EyeOff : Eye}
        look="bare"
        tabIndex={tabIndex}
        onClick={() => hide((isInBranch, wasHidden) => (isInBranch ? !isHidden : wasHidden))}
      />
    </div>
  );
}
