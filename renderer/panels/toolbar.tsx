import { Save } from 'lucide-preact';
import type { JSX } from 'preact';
import iconUrl from '../../assets/icon.svg';
import { MAIN_VIEWS } from '../../core/recipe/view-settings.ts';
import { Button } from '../controls/button.tsx';
import { change, send, settings, workspace } from '../link/state.ts';
import { BakeButton } from './bake-panel.tsx';
import { ExportButton } from './export-panel.tsx';
import { OpenMenu } from './open-menu.tsx';

export function Toolbar(): JSX.Element {
  const { model, hasUnsavedChanges } = workspace.value ?? {};
  return (
    <header class="toolbar">
      <div class="toolbar-group">
        <h1 aria-label="Drydock">
          <img src={iconUrl} alt="" width={22} height={22} />
          <span class="optional">Drydock</span>
        </h1>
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
          disabled={!model}
          onClick={() => send({ type: 'save' })}
        >
          {hasUnsavedChanges && <i class="dot" aria-hidden title="There are unsaved changes" />}
        </Button>
        <BakeButton />
        <ExportButton />
      </div>
    </header>
  );
}
