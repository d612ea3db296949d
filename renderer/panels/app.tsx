import { useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { basename } from '../../core/files/paths.ts';
import { useDropTarget } from '../controls/drop-target.ts';
import { isConnected, workspace } from '../link/state.ts';
import { CodePane } from './code-pane.tsx';
import { FilePicker } from './file-picker.tsx';
import { FilesPanel } from './files-panel.tsx';
import { FolderPanel } from './folder-panel.tsx';
import { KeyList } from './key-list.tsx';
import { listenToKeys } from './keys.ts';
import { showsAssets, showsSettings } from './layout.ts';
import { MapsPanel } from './maps-panel.tsx';
import { MorphList } from './morph-list.tsx';
import { OptimizedBar } from './optimized-bar.tsx';
import { Problems } from './problems.tsx';
import { ScenePanel } from './scene-panel.tsx';
import { SettingsTabs } from './settings-tabs.tsx';
import { StatusLine } from './status-line.tsx';
import { Timeline } from './timeline.tsx';
import { Toolbar } from './toolbar.tsx';
import { ViewportPane } from './viewport-pane.tsx';

export function App(): JSX.Element {
  useLayoutEffect(listenToKeys, []);
  useSignalEffect(() => {
    const { model, unsaved } = workspace.value ?? {};
    document.title = model
      ? `${basename(model.path)}${unsaved?.includes(model.path) ? ' •' : ''} – Drydock`
      : 'Drydock';
  });
  return (
    <div class="app" {...useDropTarget('open')}>
      <Toolbar />
      <aside class="side assets" aria-label="Assets" hidden={!showsAssets.value} inert={!isConnected.value}>
        <FolderPanel />
        <FilesPanel />
        <ScenePanel />
        <MorphList />
        <MapsPanel />
      </aside>
      <main>
        <div class="picture-area">
          <ViewportPane />
          <div class="bottom-stack">
            <OptimizedBar />
            <Timeline />
            <Problems />
          </div>
        </div>
        <CodePane />
      </main>
      <aside class="side settings" aria-label="Settings" hidden={!showsSettings.value} inert={!isConnected.value}>
        <SettingsTabs />
      </aside>
      <StatusLine />
      <KeyList />
      {isConnected.value && <FilePicker />}
    </div>
  );
}
