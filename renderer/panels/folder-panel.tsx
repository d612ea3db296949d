import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { basename, dirname, relative } from '../../core/files/paths.ts';
import { LongList } from '../controls/long-list.tsx';
import { Section } from '../controls/section.tsx';
import { nameInDrop, shownPath } from '../link/files.ts';
import { send, workspace } from '../link/state.ts';
import { usePreview } from '../viewport/previews.ts';
import { currentPath, listed, matches, search, stepThroughListing } from './listing.ts';

export function FolderPanel(): JSX.Element | null {
  const folder = workspace.value?.listing?.folder;
  if (folder === undefined) return null;
  const count = countOf(listed.value.length, 'model');
  return (
    <Section
      title={nameInDrop(folder) === '' ? 'Dropped' : basename(folder)}
      note={search.value ? `${matches.value.length} found` : count}
    >
      <input
        type="search"
        aria-label="Search the folder"
        placeholder="Search"
        value={search.value}
        onInput={({ currentTarget }) => (search.value = currentTarget.value)}
        onKeyDown={({ key }) => /^(Arrow(Up|Down)|Enter)$/.test(key) && stepThroughListing(key === 'ArrowUp' ? -1 : 1)}
      />
      <LongList
        label="Models"
        items={matches.value}
        rowHeight={52}
        heightShare={0.36}
        current={matches.value.findIndex(([path]) => path === currentPath.value)}
        row={([path, stamp], tabIndex) => <ModelRow path={path} stamp={stamp} folder={folder} tabIndex={tabIndex} />}
        onStep={([path]) => send({ type: 'open', path })}
      />
      {matches.value.length === 0 && (
        <p class="note">{search.value ? 'No model has that in its name.' : 'Models show here as they are saved.'}</p>
      )}
    </Section>
  );
}

interface ModelRowProps {
  path: string;
  stamp: string;
  folder: string;
  tabIndex: number;
}

function ModelRow({ path, stamp, folder, tabIndex }: ModelRowProps): JSX.Element {
  const picture = usePreview(path, stamp);
  return (
    <button
      type="button"
      class="model-row"
      title={shownPath(path)}
      tabIndex={tabIndex}
      aria-current={path === currentPath.value}
      onClick={() => send({ type: 'open', path })}
    >
      {picture ? <img class="thumbnail" src={picture} alt="" draggable={false} /> : <i class="thumbnail" />}
      <span>{basename(path)}</span>
      {workspace.value?.unsaved.includes(path) && (
        <i class="dot" role="img" aria-label="unsaved" title="It has unsaved edits" />
      )}
      <small class="path">
        <bdi>{relative(folder, dirname(path))}</bdi>
      </small>
    </button>
  );
}
