import type { FunctionComponent, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { TabList, TabPanel, type Mark } from '../controls/tabs.tsx';
import { workspace } from '../link/state.ts';
import { bakeMark, BakePanel } from './bake-panel.tsx';
import { chooseTab, chosenTab, followWorkspace, TABS, type Tab } from './chosen-tab.ts';
import { EffectPanel } from './effect-panel.tsx';
import { exportMark, ExportPanel } from './export-panel.tsx';
import { LookPanel } from './look-panel.tsx';
import { paintMark, PaintPanel } from './paint-panel.tsx';
import { pickedEffect } from './tuning.ts';

const JOBS: Record<Tab, { Panel: FunctionComponent; mark?: () => Mark | undefined }> = {
  Look: { Panel: LookPanel },
  Paint: { Panel: PaintPanel, mark: paintMark },
  Bake: { Panel: BakePanel, mark: bakeMark },
  Effect: { Panel: EffectTab, mark: effectMark },
  Export: { Panel: ExportPanel, mark: exportMark },
};

/** The right side of the window: a tab for each job. */
export function SettingsTabs(): JSX.Element {
  useLayoutEffect(followWorkspace, []);
  const chosen = chosenTab.value;
  return (
    <>
      <TabList label="Jobs" names={TABS} chosen={chosen} markOf={(name) => JOBS[name].mark?.()} onChoose={chooseTab} />
      {Object.entries(JOBS).map(([name, { Panel }]) => (
        <TabPanel key={name} name={name} isChosen={name === chosen}>
          <Panel />
        </TabPanel>
      ))}
    </>
  );
}

function EffectTab(): JSX.Element {
  return (
    <>
      <EffectPanel />
      {!pickedEffect.value && (
        <p class="note">
          An effect draws a model with shaders of its own. {workspace.value?.model ? 'Pick one above, or drop' : 'Drop'}{' '}
          its file on the window, and its controls show here.
        </p>
      )}
    </>
  );
}

function effectMark(): Mark | undefined {
  const effects = workspace.value?.objects?.flatMap(({ effect }) => effect ?? []) ?? [];
  if (effects.some(({ strays }) => strays.length > 0))
    return { kind: 'attention', says: 'The effect no longer has all that you set' };
  return effects.length > 0 ? { kind: 'on', says: 'An effect is on' } : undefined;
}
