import { ChevronDown, Redo2, Save, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import type { Origin } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { Menu, MenuItem } from '../controls/menu.tsx';
import { send, workspace } from '../link/state.ts';
import { ModelItem } from './open-menu.tsx';

const MENU_ID = 'unsaved-menu';

const WHY_UNSAVEABLE: Partial<Record<Origin, string>> = {
  copy: 'A dropped copy has no folder to save in. Find it on disk first.',
  shape: 'A shape has no folder to save in.',
};

/** Undo and redo, Save, and the menu of all that is unsaved. */
export function SaveButtons(): JSX.Element {
  const { model, canUndo, canRedo, unsaved = [] } = workspace.value ?? {};
  const isUnsaved = unsaved.includes(model?.path ?? '');
  const whyNotAll = unsaved.length > 0 ? undefined : 'Nothing is unsaved.';
  return (
    <>
      <div class="inline joined">
        <Button
          label="Undo"
          icon={Undo2}
          look="bare"
          hint="Undo (Ctrl+Z)"
          whyNot={canUndo ? undefined : 'There is nothing to undo.'}
          onClick={() => send({ type: 'undo' })}
        />
        <Button
          label="Redo"
          icon={Redo2}
          look="bare"
          hint="Redo (Ctrl+Shift+Z)"
          whyNot={canRedo ? undefined : 'There is nothing to redo.'}
          onClick={() => send({ type: 'redo' })}
        />
      </div>
      <div class="split-button">
        <Button
          label="Save"
          icon={Save}
          hint="Save all that is set for this model, for the window and for every command (Ctrl+S)"
          whyNot={model ? WHY_UNSAVEABLE[model.origin] : 'No model is open.'}
          onClick={() => send({ type: 'save' })}
        >
          {isUnsaved && <i class="dot" aria-hidden title="There are unsaved edits" />}
        </Button>
        <Button label="Unsaved edits" icon={ChevronDown} look="bare" popovertarget={MENU_ID}>
          {unsaved.length > Number(isUnsaved) && <i class="dot" aria-hidden title="Other models have unsaved edits" />}
        </Button>
      </div>
      <Menu id={MENU_ID} label="Unsaved edits">
        <MenuItem
          label="Save all"
          note={countOf(unsaved.length, 'model')}
          autofocus
          whyNot={whyNotAll}
          onClick={() => send({ type: 'save-all' })}
        />
        <MenuItem
          label="Revert this model"
          hint="Go back to what is saved. This can be undone."
          whyNot={isUnsaved ? undefined : 'It has no unsaved edits.'}
          onClick={() => send({ type: 'revert' })}
        />
        <MenuItem
          label="Revert all"
          hint="Each can be undone in its own model, until Drydock stops."
          whyNot={whyNotAll}
          onClick={() => send({ type: 'revert-all' })}
        />
        {model?.origin === 'sample' && (
          <MenuItem
            label="Restore the sample"
            hint="Set it as it came with Drydock"
            onClick={() => send({ type: 'restore-sample' })}
          />
        )}
        {unsaved.length > 0 && <h2>Unsaved</h2>}
        {unsaved.map((path) => (
          <ModelItem key={path} path={path} />
        ))}
      </Menu>
    </>
  );
}
