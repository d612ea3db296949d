import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { techniqueOf, type Effect } from '../../core/effects/effect.ts';
import { Row } from '../controls/row.tsx';
import { Section } from '../controls/section.tsx';
import { SelectRow } from '../controls/select.tsx';
import { Switch } from '../controls/switch.tsx';
import { recipe, workspace } from '../link/state.ts';
import { EffectPicker, ObjectPicker } from './effect-pickers.tsx';
import { ExportInto } from './export-panel.tsx';
import { Parameters } from './parameters.tsx';
import { Strays } from './strays.tsx';
import { pickedEffect, pickedObject, tune, tuning } from './tuning.ts';

export function EffectPanel(): JSX.Element | null {
  const { model, objects = [] } = workspace.value ?? {};
  if (!model) return null;
  const [effect, loaded] = [pickedEffect.value, objects.at(pickedObject.value)?.effect];
  return (
    <Section title="Effect" note={effect?.dialect}>
      <ObjectPicker paths={recipe.value.objects.map((object) => object.model ?? model.path)} />
      <EffectPicker />
      <Strays loaded={loaded} />
      {effect && loaded && (
        <>
          <SelectRow
            label="Name"
            options={loaded.names}
            value={loaded.names.find((name) => name === tuning.value.effect) ?? effect.name}
            onChange={(name) => pickByName(effect, name)}
          />
          <Switches effect={effect} />
          <Parameters effect={effect} loaded={loaded} />
          <Choices effect={effect} />
          <ExportInto
            kind="export-effect"
            label="Export the effect"
            icon={Download}
            hint="Write its passes as GLSL ES 3.00, and a module that makes the three.js materials"
          />
        </>
      )}
    </Section>
  );
}

/** What was set for the effect on show stays with it. */
function pickByName(shown: Effect, name: string): void {
  tune({ effect: tuning.value.effect ?? shown.name });
  tune({ effect: name });
}

function Switches({ effect }: { effect: Effect }): JSX.Element {
  const { technique: wanted, passesOff = [] } = tuning.value;
  const { name: technique, passes } = techniqueOf(effect, wanted);
  const switchPass = (name: string, isOn: boolean): void =>
    tune({ passesOff: isOn ? passesOff.filter((other) => other !== name) : [...passesOff, name] });
  return (
    <>
      <SelectRow
        label="Technique"
        options={effect.techniques.map(({ name }) => name)}
        value={technique}
        onChange={(name) => tune({ technique: name, passesOff: [] })}
      />
      {(passes.length > 1 || passes[0].material !== undefined) &&
        passes.map(({ name, material }) => {
          const label = material === undefined ? `Pass ${name}` : name;
          return (
            <Row key={name} label={label} hint={name}>
              <Switch label={label} value={!passesOff.includes(name)} onChange={(isOn) => switchPass(name, isOn)} />
            </Row>
          );
        })}
    </>
  );
}

/** Few people need these, so they come after the effect's own controls. */
function Choices({ effect }: { effect: Effect }): JSX.Element {
  const { choices = {} } = tuning.value;
  return (
    <>
      {effect.choices.map(({ name, label, options, taken, reason }) => (
        <div key={name}>
          <SelectRow
            label={label}
            options={options}
            value={options.includes(choices[name]) ? choices[name] : taken}
            onChange={(option) => tune({ choices: { ...choices, [name]: option } })}
          />
          {reason && <p class="note">{reason}</p>}
        </div>
      ))}
    </>
  );
}
