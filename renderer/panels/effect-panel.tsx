import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { techniqueOf, type Effect } from '../../core/effects/effect.ts';
import { Button } from '../controls/button.tsx';
import { Row } from '../controls/row.tsx';
import { Section } from '../controls/section.tsx';
import { SelectRow } from '../controls/select.tsx';
import { Switch } from '../controls/switch.tsx';
import { send, workspace } from '../link/state.ts';
import { EffectPicker, ObjectPicker } from './effect-pickers.tsx';
import { Parameters } from './parameters.tsx';
import { pickedEffect, pickedObject, tune, tuning } from './tuning.ts';

export function EffectPanel(): JSX.Element | null {
  const { model, objects = [] } = workspace.value ?? {};
  if (!model) return null;
  const [effect, loaded] = [pickedEffect.value, objects.at(pickedObject.value)?.effect];
  return (
    <Section title="Effect" note={effect?.dialect}>
      <ObjectPicker paths={objects.length > 0 ? objects.map(({ path }) => path) : [model.path]} />
      <EffectPicker />
      {effect && loaded && (
        <>
          <SelectRow
            label="Name"
            options={loaded.names}
            value={effect.name}
            onChange={(name) => tune({ effect: name, technique: undefined, passesOff: [], choices: {}, values: {} })}
          />
          <Switches effect={effect} />
          <Parameters effect={effect} loaded={loaded} />
          <Button
            label="Export the effect"
            icon={Download}
            hint="Write its passes as GLSL ES 3.00, and a module that makes the three.js materials"
            onClick={() => send({ type: 'export-effect' })}
          />
        </>
      )}
    </Section>
  );
}

function Switches({ effect }: { effect: Effect }): JSX.Element {
  const { techniques, choices } = effect;
  const { technique: wanted, passesOff = [], choices: taken } = tuning.value;
  const { name: technique, passes } = techniqueOf(effect, wanted);
  const switchPass = (name: string, isOn: boolean): void =>
    tune({ passesOff: isOn ? passesOff.filter((other) => other !== name) : [...passesOff, name] });
  return (
    <>
      {choices.map((choice) => (
        <div key={choice.name}>
          <SelectRow
            label={choice.label}
            options={choice.options}
            value={choice.taken}
            onChange={(option) => tune({ choices: { ...taken, [choice.name]: option } })}
          />
          {choice.reason && <p class="note">{choice.reason}</p>}
        </div>
      ))}
      <SelectRow
        label="Technique"
        options={techniques.map(({ name }) => name)}
        value={technique}
        onChange={(name) => tune({ technique: name, passesOff: [] })}
      />
      {(passes.length > 1 || passes[0].material !== undefined) &&
        passes.map(({ name, material }) => {
          const label = material === undefined ? `Pass ${name}` : name;
          return (
            <Row key={name} label={label} hint={name}>
              <Switch label={label} isOn={!passesOff.includes(name)} onChange={(isOn) => switchPass(name, isOn)} />
            </Row>
          );
        })}
    </>
  );
}
