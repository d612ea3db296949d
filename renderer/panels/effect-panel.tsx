import { Code, FolderOpen, Move, Plus, Trash2 } from 'lucide-preact';
import { basename } from 'pathe';
import type { JSX } from 'preact';
import type { Effect } from '../../core/effects/effect.ts';
import { stemOf } from '../../core/files/paths.ts';
import { Button } from '../controls/button.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { Section } from '../controls/section.tsx';
import { SelectRow } from '../controls/select-row.tsx';
import { pickFiles } from '../link/files.ts';
import { change, send, workspace } from '../link/state.ts';
import { movesObjects } from './move-objects.ts';
import { Parameters } from './parameters.tsx';
import { pickedEffect, pickedObject, showsCode, tune, tuning } from './tuning.ts';

export function EffectPanel(): JSX.Element | null {
  const { scene, objects = [], gallery = [] } = workspace.value ?? {};
  const dropTarget = useDropTarget('effect');
  if (!scene) return null;
  const { effectFile = '', effect: loaded } = objects.at(pickedObject.value) ?? {};
  const effect = pickedEffect.value;
  const files = [...new Set(['', ...gallery, effectFile])];
  const labelOf = (file: string): string =>
    gallery.includes(file)
      ? stemOf(file).replaceAll('-', ' ')
      : basename(file) || (loaded && !effectFile ? 'Its own materials' : 'None');
  return (
    <Section title="Effect" note={effect?.dialect}>
      <Objects />
      <div class="inline" {...dropTarget}>
        <select
          aria-label="Effect"
          value={effectFile}
          onChange={({ currentTarget: { value } }) =>
            send(value ? { type: 'open', path: value } : { type: 'remove-effect' })
          }
        >
          {files.map((file) => (
            <option key={file} value={file}>
              {labelOf(file)}
            </option>
          ))}
        </select>
        <Button label="Open an effect" icon={FolderOpen} look="bare" onClick={() => pickFiles('effect')} />
        <Button
          label="Show the code"
          icon={Code}
          look="bare"
          disabled={!effect}
          aria-pressed={showsCode.value}
          onClick={() => (showsCode.value = !showsCode.value)}
        />
      </div>
      {effect && loaded && (
        <>
          <SelectRow
            label="Name"
            options={loaded.names}
            value={effect.name}
            onChange={(name) => tune({ effect: name, values: {} })}
          />
          <Switches effect={effect} />
          <Parameters effect={effect} loaded={loaded} />
        </>
      )}
    </Section>
  );
}

function Objects(): JSX.Element {
  const { objects = [], scene } = workspace.value ?? {};
  const paths = objects.length > 0 ? objects.map(({ path }) => path) : [scene?.path ?? ''];
  return (
    <div class="inline" {...useDropTarget('object')}>
      <select
        aria-label="Object"
        value={pickedObject.value}
        onChange={({ currentTarget }) => change({ object: currentTarget.selectedIndex })}
      >
        {paths.map((path, at) => (
          <option key={at} value={at}>
            {paths.length > 1 && `${at + 1}. `}
            {basename(path)}
          </option>
        ))}
      </select>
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
      <Button
        label="Move objects"
        icon={Move}
        look="bare"
        hint="Move objects (M)"
        aria-pressed={movesObjects.value}
        onClick={() => (movesObjects.value = !movesObjects.value)}
      />
    </div>
  );
}

function Switches({ effect: { techniques, choices } }: { effect: Effect }): JSX.Element {
  const { technique: wanted, passesOff = [], choices: taken } = tuning.value;
  const technique = techniques.find(({ name }) => name === wanted) ?? techniques[0];
  const toggle = (name: string): void =>
    tune({ passesOff: passesOff.includes(name) ? passesOff.filter((other) => other !== name) : [...passesOff, name] });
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
        value={technique.name}
        onChange={(name) => tune({ technique: name, passesOff: [] })}
      />
      {(technique.passes.length > 1 || technique.passes[0].material !== undefined) &&
        technique.passes.map(({ name, material }) => (
          <label key={name} class="row">
            <span title={name}>{material === undefined ? `Pass ${name}` : name}</span>
            <input type="checkbox" role="switch" checked={!passesOff.includes(name)} onChange={() => toggle(name)} />
          </label>
        ))}
    </>
  );
}
