import { Check, Save } from 'lucide-preact';
import type { JSX } from 'preact';
import { basename } from '../../core/files/paths.ts';
import { makesMask } from '../../core/recipe/paint-settings.ts';
import { Button } from '../controls/button.tsx';
import { Idle } from '../controls/idle.tsx';
import { Section } from '../controls/section.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import { SHARE } from '../controls/slider.tsx';
import type { Mark } from '../controls/tabs.tsx';
import { pickFiles } from '../link/files.ts';
import { send, settings, workspace } from '../link/state.ts';
import { LiveryPanel } from './livery-panel.tsx';
import { RegionsPanel } from './regions-panel.tsx';
import { hasOwnMask, plainMaterials, unlitNote, whyNoModel, whyNoSurface } from './why-not.ts';

export function paintMark(): Mark | undefined {
  const { painting, unmatched = [] } = workspace.value ?? {};
  if (painting?.progress) return { kind: 'running', says: painting.progress.label };
  if (unmatched.length > 0) return { kind: 'attention', says: 'A region matches nothing' };
  return hasOwnMask() || makesMask(settings.value) ? { kind: 'on', says: 'The model takes team colours' } : undefined;
}

export function PaintPanel(): JSX.Element {
  const { regions, autoDirt, whiten } = settings.value;
  const lacksMisc = plainMaterials()?.every(({ maps }) => !maps.misc);
  return (
    <>
      <Section title="Team colours" note={unlitNote()}>
        <Idle why={lacksMisc && regions.length === 0 ? NO_MASK : undefined}>
          <SettingRow name="primary" />
          <SettingRow name="secondary" />
        </Idle>
        {(hasOwnMask() || whiten) && <SettingRow name="whiten" />}
        {workspace.value?.objects?.[0]?.effect && <p class="note">{UNDER_EFFECT}</p>}
      </Section>
      <RegionsPanel />
      <Section title="Dirt">
        <SettingRow name="autoDirt" whyNot={whyNoSurface()} />
        <Idle why={lacksMisc && !autoDirt ? 'These need auto dirt or a misc map.' : undefined}>
          <SettingRow name="dirt" slider={SHARE} />
          <SettingRow name="dirtColor" />
        </Idle>
        {autoDirt && (
          <>
            <SettingRow name="dirtSpread" slider={SHARE} />
            <SettingRow name="dirtSharpness" slider={SHARE} />
            <SettingRow name="dirtPatchiness" slider={SHARE} />
            <SettingRow name="dirtReach" />
          </>
        )}
      </Section>
      <LiveryPanel />
      <MaskFiles />
    </>
  );
}

const UNDER_EFFECT = 'An effect is drawing the model, and may not show this paint. The Optimized view does.';
const NO_MASK = 'This model has no mask for them to paint. Make one below, or add a misc map.';

function MaskFiles(): JSX.Element {
  const { savedMasks } = workspace.value ?? {};
  const hasMask = hasOwnMask() || makesMask(settings.value);
  return (
    <Section title="Mask as a file">
      <Button
        label="Save mask…"
        icon={Save}
        hint="Write the mask as a PNG into a folder, with shaders for Godot, Unity and Unreal"
        whyNot={whyNoModel() ?? (hasMask ? undefined : 'There is no mask yet.')}
        onClick={() => pickFiles('export-masks')}
      />
      {savedMasks && (
        <>
          <Button label="Use the saved mask" icon={Check} onClick={() => send({ type: 'use-saved-masks' })} />
          <p class="note">
            {savedMasks.map((path) => basename(path)).join(', ')} then takes the place of the regions, and each save of
            it shows.
          </p>
        </>
      )}
    </Section>
  );
}
