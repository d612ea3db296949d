import { Flame, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../controls/button.tsx';
import { Section } from '../controls/section.tsx';
import { SettingRow } from '../controls/setting-row.tsx';
import { send, workspace } from '../link/state.ts';

export function BakeButton(): JSX.Element {
  const { model, occlusion, job } = workspace.value ?? {};
  return (
    <Button
      label="Bake"
      icon={Flame}
      hint="Bake ambient occlusion (Ctrl+B)"
      disabled={!model}
      onClick={() => send({ type: 'bake' })}
    >
      {occlusion?.isStale && !job && <i class="dot" aria-hidden title="The bake is out of date" />}
    </Button>
  );
}

export function BakePanel(): JSX.Element {
  const { occlusion, job } = workspace.value ?? {};
  const state = occlusion?.isStale ? 'out of date' : 'baked';
  return (
    <Section title="Ambient occlusion" note={occlusion && !job ? state : undefined}>
      <SettingRow name="bakeOnSave" />
      <SettingRow name="strength" slider={{ min: 0, max: 2, step: 0.01 }} />
      <SettingRow name="rays" slider={{ min: 32, max: 4096, step: 1, isLogarithmic: true }} />
      <SettingRow name="size" slider={{ min: 64, max: 8192, step: 1, isLogarithmic: true }} />
      <SettingRow name="margin" slider={{ min: 0, max: 64, step: 1 }} />
      <SettingRow name="minDistance" />
      <SettingRow name="maxDistance" />
      {occlusion && <Button label="Discard the map" icon={Trash2} onClick={() => send({ type: 'discard-bake' })} />}
    </Section>
  );
}
