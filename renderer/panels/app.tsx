import { useSignalEffect } from '@preact/signals';
import { basename } from 'pathe';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useDropTarget } from '../controls/drop-target.ts';
import { workspace } from '../link/state.ts';
import { BakePanel } from './bake-panel.tsx';
import { KeyList } from './key-list.tsx';
import { handleKey } from './keys.ts';
import { showsAssets, showsSettings } from './layout.ts';
import { ListingPanel } from './listing-panel.tsx';
import { LightPanel, LiveryPanel, ViewPanel } from './look-panels.tsx';
import { MapsPanel } from './maps-panel.tsx';
import { Problems } from './problems.tsx';
import { StatusLine } from './status-line.tsx';
import { Toolbar } from './toolbar.tsx';
import { ViewportPane } from './viewport-pane.tsx';

export function App(): JSX.Element {
  useEffect(() => document.addEventListener('keydown', handleKey), []);
  useSignalEffect(() => {
    const { scene, hasUnsavedChanges } = workspace.value ?? {};
    document.title = scene ? `${basename(scene.path)}${hasUnsavedChanges ? ' •' : ''} – Drydock` : 'Drydock';
  });
  return (
    <div class="app" {...useDropTarget('open')}>
      <Toolbar />
      <aside class="side assets" aria-label="Assets" hidden={!showsAssets.value}>
        <ListingPanel />
        <MapsPanel />
      </aside>
      <main>
        <ViewportPane />
        <Problems />
      </main>
      <aside class="side settings" aria-label="Settings" hidden={!showsSettings.value}>
        <ViewPanel />
        <LiveryPanel />
        <LightPanel />
        <BakePanel />
      </aside>
      <StatusLine />
      <KeyList />
    </div>
  );
}
