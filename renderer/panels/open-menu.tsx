import { ChevronDown, FolderOpen } from 'lucide-preact';
import { basename, dirname } from 'pathe';
import type { JSX } from 'preact';
import { SHAPES } from '../../core/model/shapes.ts';
import { Button } from '../controls/button.tsx';
import { pickFiles } from '../link/files.ts';
import { send, workspace } from '../link/state.ts';

const MENU_ID = 'open-menu';

function Item({ label, note, onClick }: { label: string; note?: string; onClick: () => void }): JSX.Element {
  return (
    <Button label={label} look="quiet" popovertarget={MENU_ID} popovertargetaction="hide" onClick={onClick}>
      <small>{note}</small>
    </Button>
  );
}

export function OpenMenu(): JSX.Element {
  const recent = workspace.value?.recent ?? [];
  return (
    <>
      <Button label="Open" icon={FolderOpen} popovertarget={MENU_ID}>
        <ChevronDown size={12} aria-hidden />
      </Button>
      <nav id={MENU_ID} class="popover menu" popover="auto" aria-label="Open">
        <Item label="Model…" note="Ctrl+O" onClick={() => pickFiles('open')} />
        <Item label="Folder…" note="Ctrl+Shift+O" onClick={() => pickFiles('folder')} />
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
            label={path.replace(/^shape:(.)/, (_, first: string) => first.toUpperCase())}
            onClick={() => send({ type: 'open', path })}
          />
        ))}
      </nav>
    </>
  );
}
