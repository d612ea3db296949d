import { Download, Keyboard, PanelLeft, PanelRight, Save } from 'lucide-preact';
import type { JSX } from 'preact';
import iconUrl from '../../assets/icon.svg';
import { MAIN_VIEWS } from '../../core/settings/view-settings.ts';
import { Button } from '../controls/button.tsx';
import { change, send, settings, workspace } from '../link/state.ts';
import { BakeButton } from './bake-panel.tsx';
import { KEY_LIST_ID } from './keys.ts';
import { showsAssets, showsSettings } from './layout.ts';
import { OpenMenu } from './open-menu.tsx';

export function Toolbar(): JSX.Element {
  const { scene, hasUnsavedChanges } = workspace.value ?? {};
  return (
    <header class="toolbar">
      <div class="toolbar-group">
        <img src={iconUrl} alt="" width={22} height={22} />
        <h1>Drydock</h1>
        <OpenMenu />
      </div>
      <div class="segments" role="group" aria-label="View">
        {MAIN_VIEWS.map((view, index) => (
          <Button
            key={view}
            label={view}
            look="quiet"
            hint={`Key ${index + 1}`}
            aria-pressed={settings.value.view === view}
            onClick={() => change({ view })}
          />
        ))}
      </div>
      <div class="toolbar-group end">
        <Button
          label="Save"
          icon={Save}
          hint="Save the map choices and settings beside the model (Ctrl+S)"
          disabled={!scene}
          onClick={() => send({ type: 'save' })}
        >
          {hasUnsavedChanges && <i class="dot" aria-hidden title="There are unsaved changes" />}
        </Button>
        <BakeButton />
        <Button
          label="Export"
          icon={Download}
          look="strong"
          hint="Write the engine's file, with the baked AO map (Ctrl+E)"
          disabled={!scene}
          onClick={() => send({ type: 'export' })}
        />
      </div>
    </header>
  );
}

export function LayoutButtons(): JSX.Element {
  const sides = [
    { label: 'Assets panel', icon: PanelLeft, shows: showsAssets },
    { label: 'Settings panel', icon: PanelRight, shows: showsSettings },
  ];
  return (
    <>
      {sides.map(({ shows, ...side }) => (
        <Button
          key={side.label}
          {...side}
          look="bare"
          aria-pressed={shows.value}
          onClick={() => (shows.value = !shows.value)}
        />
      ))}
      <Button label="Keys" icon={Keyboard} look="bare" hint="Keys (?)" popovertarget={KEY_LIST_ID} />
    </>
  );
}
