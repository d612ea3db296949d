import { Check, FolderSearch, Link, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { basename, dirname, relative } from '../../core/files/paths.ts';
import { mapsOf } from '../../core/model/material.ts';
import type { AskedFiles } from '../../core/protocol.ts';
import { Button } from '../controls/button.tsx';
import { useDropTarget } from '../controls/drop-target.ts';
import { Section } from '../controls/section.tsx';
import { nameInDrop, pickFiles, shownPath } from '../link/files.ts';
import { workspace } from '../link/state.ts';

const MOST_FOLDERS_NAMED = 4;

/** Each file that the model asks for, the missing ones first. It opens by itself when there are any. */
export function FilesPanel(): JSX.Element | null {
  const { model: shown, failed } = workspace.value ?? {};
  const model = failed ?? shown;
  const maps = failed ? [] : (shown?.materials.flatMap(mapsOf).map(([, map]) => map) ?? []);
  const files = [
    ...new Map([...(model?.companions ?? []), ...maps].map(({ asked, found }) => [asked, found ?? undefined])),
  ];
  if (!model || files.length === 0) return null;
  const isCopy = !failed && shown?.origin === 'copy';
  const missing = files.filter(([, found]) => !found);
  return (
    <Section
      title="Files"
      note={missing.length > 0 ? `${missing.length} missing` : countOf(files.length, 'file')}
      startsClosed={missing.length === 0}
    >
      {missing.length > 0 && (
        <p class="note" title={isCopy ? undefined : model.searched.join('\n')}>
          {isCopy ? 'A dropped copy finds only what was dropped with it.' : describeSearch(model)}
        </p>
      )}
      {maps.some(({ found }) => !found) && (
        <Button
          label="Look in a folder…"
          icon={FolderSearch}
          hint="Find the missing maps by name, anywhere under a folder"
          onClick={() => pickFiles('maps')}
        />
      )}
      <ul class="files" aria-label="Files">
        {[...missing, ...files.filter(([, found]) => found)].map(([asked, found]) => (
          <FileRow key={asked} asked={asked} found={found} model={model.path} />
        ))}
      </ul>
    </Section>
  );
}

function describeSearch({ path, searched }: AskedFiles): string {
  const ways = searched.map((folder) => relative(dirname(path), folder)).filter(Boolean);
  const aside = ways.filter((way) => basename(way) !== '..');
  const places = [
    "the model's folder",
    ways.length > aside.length && `${ways.length - aside.length} above it`,
    ...aside.slice(0, MOST_FOLDERS_NAMED),
    aside.length > MOST_FOLDERS_NAMED && `${aside.length - MOST_FOLDERS_NAMED} more`,
  ].filter((place) => place !== false);
  return `Looked in ${new Intl.ListFormat('en-GB').format(places)}.`;
}

function FileRow({ asked, found, model }: { asked: string; found?: string; model: string }): JSX.Element {
  const way = found && (nameInDrop(found) === undefined ? relative(dirname(model), found) : 'a dropped copy');
  const whereabouts = found === model ? 'inside the model' : way;
  return (
    <li class={found ? 'file-row' : 'file-row warning'} {...useDropTarget({ relink: asked })}>
      {found ? <Check size={12} aria-label="found" /> : <TriangleAlert size={12} aria-label="missing" />}
      <span title={`Asked for as ${asked}`}>{basename(asked)}</span>
      <Button
        label={`Relink ${asked}`}
        icon={Link}
        look="bare"
        hint="Relink: pick another file, or drop one here"
        onClick={() => pickFiles({ relink: asked })}
      />
      {found && whereabouts !== basename(asked) && (
        <small class="path" title={shownPath(found)}>
          <bdi>{whereabouts}</bdi>
        </small>
      )}
    </li>
  );
}
