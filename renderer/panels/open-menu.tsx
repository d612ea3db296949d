import { ChevronDown, FolderOpen } from 'lucide-preact';
import type { JSX } from 'preact';
import { basename, dirname } from '../../core/files/paths.ts';
import { SHAPES } from '../../core/model/shapes.ts';
import { Button } from '../controls/button.tsx';
import { Menu, MenuItem } from '../controls/menu.tsx';
import { capitalised } from '../controls/wording.ts';
import { nameInDrop, pickFiles, shownPath } from '../link/files.ts';
import { send, workspace } from '../link/state.ts';

const MENU_ID = 'open-menu';

export function ModelItem({ path }: { path: string }): JSX.Element {
  const isShape = SHAPES.some((shape) => shape === path);
  const place = nameInDrop(path) === undefined ? basename(dirname(path)) : 'a dropped copy';
  const [label, note] = isShape ? [capitalised(path.replace('shape:', ''))] : [basename(path), place];
  return <MenuItem label={label} note={note} hint={shownPath(path)} onClick={() => send({ type: 'open', path })} />;
}

export function OpenMenu(): JSX.Element {
  const recent = workspace.value?.recent ?? [];
  return (
    <>
      <Button label="Open" icon={FolderOpen} popovertarget={MENU_ID}>
        <ChevronDown size={12} aria-hidden />
      </Button>
      <Menu id={MENU_ID} label="Open">
        <MenuItem label="Model…" note="Ctrl+O" autofocus onClick={() => pickFiles('open')} />
        <MenuItem label="Folder…" note="Ctrl+Shift+O" onClick={() => pickFiles('folder')} />
        <MenuItem label="Effect…" onClick={() => pickFiles('effect')} />
        {recent.length > 0 && <h2>Recent</h2>}
        {recent.map((path) => (
          <ModelItem key={path} path={path} />
        ))}
        <h2>Built in</h2>
        <MenuItem label="Sample ship" onClick={() => send({ type: 'open-sample' })} />
        <MenuItem label="Slot machine" onClick={() => send({ type: 'open-slot-machine' })} />
        {SHAPES.map((path) => (
          <ModelItem key={path} path={path} />
        ))}
      </Menu>
    </>
  );
}
