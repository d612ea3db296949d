import { Flame } from 'lucide-preact';
import type { JSX } from 'preact';
import { SETTINGS } from '../../core/recipe/settings.ts';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/section.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import type { Mark } from '../controls/tabs.tsx';
import { change, send, settings, workspace } from '../link/state.ts';
import { ROLES } from './bake-role.tsx';
import { BakedMaps, KindChoice } from './baked-maps.tsx';
import { HighModelPanel } from './high-model-panel.tsx';
import { whyNoModel, whyNoSurface } from './why-not.ts';

const NOT_BAKED = 'Bake (Ctrl+B) makes the chosen maps. Nothing is written until you export or save them.';
const HAS_OWN_MAP =
  "The model's own AO map is drawn as it is. Strength and the rest are for a bake, which keeps it where it is darker.";

export function BakeButton(): JSX.Element {
  const { isBakeOutdated, baking } = workspace.value ?? {};
  return (
    <Button
      label="Bake"
      icon={Flame}
      hint="Bake the maps that are chosen in the Bake tab (Ctrl+B)"
      whyNot={whyNoModel() ?? whyNoSurface()}
      onClick={() => send({ type: 'bake' })}
    >
      {isBakeOutdated && !baking && <i class="dot" aria-hidden title="The bake is out of date" />}
    </Button>
  );
}

export function bakeMark(): Mark | undefined {
  const { isBakeOutdated, baking, offeredHigh } = workspace.value ?? {};
  if (baking) return { kind: 'running', says: 'Baking' };
  if (isBakeOutdated) return { kind: 'attention', says: 'The bake is out of date' };
  if (offeredHigh && !settings.value.ao) return { kind: 'attention', says: 'A high model lies beside this one' };
  return settings.value.ao ? { kind: 'on', says: 'The bake is on' } : undefined;
}

export function BakePanel(): JSX.Element {
  const { model, isBakeOutdated, baking } = workspace.value ?? {};
  const { ao, bakeOnSave, bakeMaterial } = settings.value;
  const all = SETTINGS.bakeMaterial.initial;
  const names = model?.materials.map(({ name }) => name).filter(Boolean) ?? [];
  const state = isBakeOutdated ? 'out of date' : 'baked';
  // A bake that is on keeps its switch, so that it can be turned off.
  if (whyNoSurface() && !ao) {
    return (
      <Section title="Maps">
        <p class="note">{whyNoSurface()}</p>
      </Section>
    );
  }
  return (
    <>
      <Section title="Maps" note={ao && !baking ? state : undefined}>
        <SettingRow name="ao" />
        <KindChoice />
        {!ao && <p class="note">{model?.materials.some(({ maps }) => maps.ao) ? HAS_OWN_MAP : NOT_BAKED}</p>}
        {ao && <BakedMaps />}
      </Section>
      <HighModelPanel />
      <Section title="Quality">
        <SettingRow name="size" slider={{ min: 64, max: 8192, step: 1, isLogarithmic: true }} />
        <SettingRow name="rays" slider={{ min: 32, max: 4096, step: 1, isLogarithmic: true }} />
        <SettingRow
          name="bakeOnSave"
          value={ao && bakeOnSave}
          onChange={(isOn) => change({ bakeOnSave: isOn === true, ao: true })}
        />
      </Section>
      <Section title="Ambient occlusion">
        <SettingRow name="strength" slider={{ min: 0, max: 2, step: 0.01 }} />
        <SettingRow name="maxDistance" />
        <SettingRow name="ground" />
        <SettingRow name="vertex" />
      </Section>
      <Section title="UVs" startsClosed>
        <SettingRow name="bakeUvSet" />
        <SettingRow
          name="bakeMaterial"
          label="Material to bake"
          options={[all, ...names, bakeMaterial]}
          textOf={(name) => (name === all ? 'All' : name)}
        />
        <SettingRow name="udim" />
        <SettingRow name="eachPlace" />
      </Section>
      <Section title="Objects" startsClosed>
        {ROLES.map((role) => (
          <SettingRow key={role} name={role} />
        ))}
        <p class="note">Names go between commas, and * stands for any text. The Scene panel sets one object.</p>
      </Section>
      <Section title="Fine tuning" startsClosed>
        <SettingRow name="minDistance" />
        <SettingRow name="margin" slider={{ min: 0, max: 64, step: 1 }} />
        <SettingRow name="bits" options={[8, 16]} />
      </Section>
    </>
  );
}
