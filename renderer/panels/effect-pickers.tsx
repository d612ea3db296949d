import { Code, FolderOpen, Move, Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { basename, stemOf } from '../../core/files/paths.ts';
import { withObject } from '../../core/recipe/recipe.ts';
import { Button, Toggle } from '../controls/button.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { Select } from '../controls/select.tsx';
import { capitalised } from '../controls/wording.ts';
import { pickFiles } from '../link/files.ts';
import { change, edit, recipe, workspace } from '../link/state.ts';
import { movesObjects } from './move-objects.ts';
import { pickedEffect, pickedObject, showsCode } from './tuning.ts';

export function ObjectPicker({ paths }: { paths: string[] }): JSX.Element {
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
      {pickedObject.value > 0 && <Button label="Remove the object" icon={Trash2} look="bare" onClick={removeObject} />}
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

function removeObject(): void {
  edit((before) => ({ ...before, objects: before.objects.toSpliced(pickedObject.value, 1) }));
  change({ object: 0 });
}

function pickEffect(file: string): void {
  edit((before) => withObject(before, pickedObject.value, { effect: file || undefined }));
  change({ view: 'final' });
}

export function EffectPicker(): JSX.Element {
  const { objects = [], gallery = [] } = workspace.value ?? {};
  const { hasOwnEffect } = objects.at(pickedObject.value) ?? {};
  const { effect: effectFile = '', effects = {} } = recipe.value.objects[pickedObject.value];
  function textOf(file: string): string {
    if (gallery.includes(file)) return capitalised(stemOf(file).replaceAll('-', ' '));
    if (file) return basename(file);
    return hasOwnEffect ? 'Its own materials' : 'None';
  }
  return (
    <div class="inline picker" {...useDropTarget('effect')}>
      <span>Effect</span>
      <Select
        label="Effect"
        options={[...new Set(['', ...gallery, ...Object.keys(effects), effectFile])]}
        value={effectFile}
        textOf={textOf}
        onChange={pickEffect}
      />
      <Button label="Open an effect" icon={FolderOpen} look="bare" onClick={() => pickFiles('effect')} />
      <Toggle
        label="Show the code"
        icon={Code}
        whyNot={pickedEffect.value ? undefined : 'There is no effect whose code could be shown.'}
        state={showsCode}
      />
    </div>
  );
}
