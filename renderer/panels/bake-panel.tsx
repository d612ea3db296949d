import { Flame } from 'lucide-preact';
import type { JSX } from 'preact';
import { SETTINGS } from '../../core/recipe/settings.ts';
import { Button } from '../controls/button.tsx';
import { Row } from '../controls/row.tsx';
import { Section } from '../controls/section.tsx';
import { Select } from '../controls/select.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import { Switch } from '../controls/switch.tsx';
import type { Mark } from '../controls/tabs.tsx';
import { capitalised } from '../controls/wording.ts';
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
  const { ao, bakeOnSave, bits } = settings.value;
  const { label, help } = SETTINGS.bakeOnSave;
  const { bakeMaterial } = SETTINGS;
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
        <Row label={label} hint={capitalised(help)} controlId="bakeOnSave">
          <Switch
            id="bakeOnSave"
            label={label}
            isOn={ao && bakeOnSave}
            onChange={(isOn) => change({ bakeOnSave: isOn, ao: true })}
          />
        </Row>
      </Section>
      <Section title="Ambient occlusion">
        <SettingRow name="strength" slider={{ min: 0, max: 2, step: 0.01 }} />
        <SettingRow name="maxDistance" />
        <SettingRow name="ground" />
        <SettingRow name="vertex" />
      </Section>
      <Section title="UVs" startsClosed>
        <SettingRow name="bakeUvSet" />
        <Row label={bakeMaterial.label} hint={capitalised(bakeMaterial.help)} controlId="bakeMaterial">
          <Select
            id="bakeMaterial"
            label="Material to bake"
            options={[...new Set([bakeMaterial.initial, ...names, settings.value.bakeMaterial])]}
            value={settings.value.bakeMaterial}
            textOf={(name) => (name === bakeMaterial.initial ? 'All' : name)}
            onChange={(name) => change({ bakeMaterial: name })}
          />
        </Row>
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
        <Row label={SETTINGS.bits.label} hint={capitalised(SETTINGS.bits.help)} controlId="bits">
          <Select id="bits" label="Bits" options={[8, 16]} value={bits} onChange={(each) => change({ bits: each })} />
        </Row>
      </Section>
    </>
  );
}
