import type { JSX } from 'preact';
import iconUrl from '../../assets/icon.svg';
import { MAIN_VIEWS } from '../../core/recipe/view-settings.ts';
import { Button } from '../controls/button.tsx';
import { isConnected, settings } from '../link/state.ts';
import { BakeButton } from './bake-panel.tsx';
import { shownKind } from './baked-views.ts';
import { ExportButton } from './export-panel.tsx';
import { showView } from './keys.ts';
import { OpenMenu } from './open-menu.tsx';
import { SaveButtons } from './save-buttons.tsx';

export function Toolbar(): JSX.Element {
  return (
    <header class="toolbar" inert={!isConnected.value}>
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
            aria-pressed={settings.value.view === view && !shownKind.value}
            onClick={() => showView(view)}
          />
        ))}
      </div>
      <div class="toolbar-group end">
        <SaveButtons />
        <BakeButton />
        <ExportButton />
      </div>
    </header>
  );
}
