import { basename, dirname, relative } from 'pathe';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { countOf } from '../../core/diagnostic.ts';
import { LongList } from '../controls/long-list.tsx';
import { Section } from '../controls/section.tsx';
import { send, workspace } from '../link/state.ts';
import { previewOf } from '../viewport/previews.ts';
import { currentPath, listed, matches, search, stepThroughListing } from './listing.ts';

export function FolderPanel(): JSX.Element | null {
  const folder = workspace.value?.listing?.folder;
  if (folder === undefined) return null;
  const count = countOf(listed.value.length, 'model');
  return (
    <Section title={basename(folder)} note={search.value ? `${matches.value.length} of ${count}` : count}>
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
        mostHeight={Math.round(0.38 * innerHeight)}
        current={matches.value.findIndex(([path]) => path === currentPath.value)}
        row={([path, stamp]) => <ModelRow path={path} stamp={stamp} folder={folder} />}
      />
    </Section>
  );
}

function ModelRow({ path, stamp, folder }: { path: string; stamp: string; folder: string }): JSX.Element {
  const { picture, want } = previewOf(path, stamp);
  useEffect(want, [picture]);
  return (
    <button
      type="button"
      class="model-row"
      title={path}
      aria-current={path === currentPath.value}
      onClick={() => send({ type: 'open', path })}
    >
      {picture.value ? <img class="thumbnail" src={picture.value} alt="" draggable={false} /> : <i class="thumbnail" />}
      <span>{basename(path)}</span>
      <small>{relative(folder, dirname(path))}</small>
    </button>
  );
}
