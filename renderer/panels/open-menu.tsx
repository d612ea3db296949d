import { ChevronDown, FolderOpen } from 'lucide-preact';
import { basename, dirname } from 'pathe';
import type { JSX } from 'preact';
import { SHAPES } from '../../core/model/shapes.ts';
import { Button } from '../controls/button.tsx';
import { capitalised } from '../controls/wording.ts';
import { pickFiles } from '../link/files.ts';
import { send, workspace } from '../link/state.ts';

const MENU_ID = 'open-menu';

function Item({
  note,
  ...button
}: {
  label: string;
  note?: string;
  autofocus?: boolean;
  onClick: () => void;
}): JSX.Element {
  return (
    <Button {...button} look="quiet" popovertarget={MENU_ID} popovertargetaction="hide">
      <small>{note}</small>
    </Button>
  );
}

function stepThroughItems(event: KeyboardEvent): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...document.querySelectorAll<HTMLElement>(`#${MENU_ID} button`)];
  items.at((items.findIndex((item) => item === event.target) + step) % items.length)?.focus();
}

export function OpenMenu(): JSX.Element {
  const recent = workspace.value?.recent ?? [];
  return (
    <>
      <Button label="Open" icon={FolderOpen} popovertarget={MENU_ID}>
        <ChevronDown size={12} aria-hidden />
      </Button>
      <nav id={MENU_ID} class="popover menu" popover="auto" aria-label="Open" onKeyDown={stepThroughItems}>
        <Item label="Model…" note="Ctrl+O" autofocus onClick={() => pickFiles('open')} />
        <Item label="Folder…" note="Ctrl+Shift+O" onClick={() => pickFiles('folder')} />
        <Item label="Effect…" onClick={() => pickFiles('effect')} />
        {recent.length > 0 && <h2>Recent</h2>}
        {recent.map((path) => (
          <Item
            key={path}
            label={basename(path)}
            note={basename(dirname(path))}
            onClick={() => send({ type: 'open', path })}
          />
        ))}
        <h2>Built in</h2>
        <Item label="Sample ship" onClick={() => send({ type: 'open-sample' })} />
        <Item label="Slot machine" onClick={() => send({ type: 'open-slot-machine' })} />
        {SHAPES.map((path) => (
          <Item
            key={path}
            label={capitalised(path.replace('shape:', ''))}
            onClick={() => send({ type: 'open', path })}
          />
        ))}
      </nav>
    </>
  );
}
