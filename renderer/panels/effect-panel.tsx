import { Code, Download, FolderOpen, Move, Plus, Trash2 } from 'lucide-preact';
import { basename } from 'pathe';
import type { JSX } from 'preact';
import { techniqueOf, type Effect } from '../../core/effects/effect.ts';
import { stemOf } from '../../core/files/paths.ts';
import { Button, Toggle } from '../controls/button.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { Row } from '../controls/row.tsx';
import { Section } from '../controls/section.tsx';
import { Select, SelectRow } from '../controls/select.tsx';
import { Switch } from '../controls/switch.tsx';
import { capitalised } from '../controls/wording.ts';
import { pickFiles } from '../link/files.ts';
import { change, send, workspace } from '../link/state.ts';
import { movesObjects } from './move-objects.ts';
import { Parameters } from './parameters.tsx';
import { pickedEffect, pickedObject, showsCode, tune, tuning } from './tuning.ts';

export function EffectPanel(): JSX.Element | null {
  const { scene, objects = [] } = workspace.value ?? {};
  if (!scene) return null;
  const [effect, loaded] = [pickedEffect.value, objects.at(pickedObject.value)?.effect];
  return (
    <Section title="Effect" note={effect?.dialect}>
      <ObjectPicker paths={objects.length > 0 ? objects.map(({ path }) => path) : [scene.path]} />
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

function ObjectPicker({ paths }: { paths: string[] }): JSX.Element {
  return (
    <div class="inline picker" {...useDropTarget('object')}>
      <span>Object</span>
      <Select
        label="Object"
        options={[...paths.keys()]}
        value={pickedObject.value}
        textOf={(at) => `${paths.length > 1 ? `${at + 1}. ` : ''}${basename(paths[at])}`}
        onChange={(object) => change({ object })}
      />
      {pickedObject.value > 0 && (
        <Button label="Remove the object" icon={Trash2} look="bare" onClick={() => send({ type: 'remove-object' })} />
      )}
      <Button
        label="Add an object"
        icon={Plus}
        look="bare"
        hint="Add a model to the scene, or drop one here"
        onClick={() => pickFiles('object')}
      />
      <Toggle label="Move objects" icon={Move} hint="Move objects (M)" state={movesObjects} />
    </div>
  );
}

function EffectPicker(): JSX.Element {
  const { objects = [], gallery = [] } = workspace.value ?? {};
  const { effectFile = '', effect } = objects.at(pickedObject.value) ?? {};
  function textOf(file: string): string {
    if (gallery.includes(file)) return capitalised(stemOf(file).replaceAll('-', ' '));
    if (file) return basename(file);
    return effect && !effectFile ? 'Its own materials' : 'None';
  }
  return (
    <div class="inline picker" {...useDropTarget('effect')}>
      <span>Effect</span>
      <Select
        label="Effect"
        options={[...new Set(['', ...gallery, effectFile])]}
        value={effectFile}
        textOf={textOf}
        onChange={(path) => send(path ? { type: 'open', path } : { type: 'remove-effect' })}
      />
      <Button label="Open an effect" icon={FolderOpen} look="bare" onClick={() => pickFiles('effect')} />
      <Toggle label="Show the code" icon={Code} disabled={!pickedEffect.value} state={showsCode} />
    </div>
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
