import { useSignal } from '@preact/signals';
import { ArrowUp, File, Folder, HardDrive, House } from 'lucide-preact';
import { basename, dirname, join } from 'pathe';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { foldName } from '../../core/maps/names.ts';
import type { Destination, FolderView } from '../../core/protocol.ts';
import { questionFor, type Question } from '../../core/questions.ts';
import { Button } from '../controls/button.tsx';
import { LongList } from '../controls/long-list.tsx';
import { picking } from '../link/files.ts';
import { request, send } from '../link/state.ts';

const NOTHING_HERE: Record<Question['takes'], string> = {
  model: 'There are no models or folders here.',
  image: 'There are no images or folders here.',
  effect: 'There are no effects or folders here.',
  any: 'There is nothing here that Drydock opens.',
  folder: 'There are no folders inside this one.',
  output: 'There are no exports or folders here.',
};

/** Stands in for the native dialogs in a browser, whose own would hand over a copy with no path. */
export function FilePicker(): JSX.Element | null {
  return picking.value ? <Picker key={JSON.stringify(picking.value)} destination={picking.value} /> : null;
}

function Picker({ destination }: { destination: Destination }): JSX.Element {
  const { title, takes, isMultiple } = questionFor(destination);
  const isForWriting = typeof destination === 'string' && destination.startsWith('export');
  const dialog = useRef<HTMLDialogElement>(null);
  const asked = useRef(0);
  const view = useSignal<FolderView | undefined>(undefined);
  /** What is in the path field, until it has been looked at. */
  const typed = useSignal<string | undefined>(undefined);
  const names = useSignal<string[]>([]);
  const { folder = '', entries = [], places = [], problem } = view.value ?? {};
  const [name = ''] = names.value;
  const isListed = (sought: string): boolean => entries.some((entry) => foldName(entry.name) === foldName(sought));

  async function look(path?: string): Promise<FolderView | undefined> {
    const turn = ++asked.current;
    const next = (await (
      await request('POST', 'picker', JSON.stringify({ destination, path }))
    )?.json()) as typeof view.value;
    if (!next || turn !== asked.current) return undefined;
    const isThere = next.entries.some((entry) => entry.name === next.name);
    const isLost = next.name !== undefined && !isThere && !isForWriting;
    view.value = isLost ? { ...next, problem: `There is no "${next.name}" here that can be used.` } : next;
    names.value = next.name !== undefined && !isLost ? [next.name] : takes === 'output' ? names.value : [];
    if (path !== undefined) typed.value = undefined;
    return view.value;
  }

  function finish(chosen = names.value, from = folder): void {
    send({ type: 'picked', destination, paths: (chosen.length > 0 ? chosen : ['']).map((each) => join(from, each)) });
    dialog.current?.close();
  }

  /** A typed file is opened at once. A place to write, or a folder, is shown first. */
  async function submit(event: Event, confirms: boolean): Promise<void> {
    event.preventDefault();
    if (typed.value === undefined) return canFinish ? finish() : undefined;
    const next = await look(typed.value);
    if (!next || next.problem) return;
    const isWhole = takes === 'folder' ? confirms : takes !== 'output' && next.name !== undefined;
    if (isWhole) finish(names.value, next.folder);
  }

  function choose({ name: chosen, isFolder }: FolderView['entries'][number], event: MouseEvent): void {
    // A click by the keyboard has no count.
    if (isFolder) void look(join(folder, chosen));
    else if (event.detail !== 1 && takes !== 'output')
      finish([...new Set([chosen, ...(event.detail ? [] : names.value)])]);
    else if (!isMultiple || !(event.ctrlKey || event.metaKey || event.shiftKey)) names.value = [chosen];
    else
      names.value = names.value.includes(chosen)
        ? names.value.filter((each) => each !== chosen)
        : [...names.value, chosen];
  }

  useLayoutEffect(() => {
    dialog.current?.showModal();
    void look();
  }, []);

  const canFinish = view.value !== undefined && !problem && (takes === 'folder' || name.trim() !== '');
  const verb = takes === 'output' ? (isListed(name) ? 'Replace' : 'Export') : isForWriting ? 'Export here' : 'Open';
  return (
    <dialog ref={dialog} class="popover file-picker" aria-label={title} onClose={() => (picking.value = undefined)}>
      <h2>{title}</h2>
      <form class="inline" onSubmit={(event) => void submit(event, false)}>
        <Button
          label="Up"
          icon={ArrowUp}
          look="bare"
          hint="The folder above"
          onClick={() => void look(dirname(folder))}
        />
        <input
          type="text"
          class="text-field"
          aria-label="Path"
          placeholder="Type or paste a path"
          spellcheck={false}
          autofocus
          value={typed.value ?? (takes === 'folder' ? join(folder, name) : folder)}
          onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        />
        {places.map((place, at) => (
          <Button
            key={place}
            label={at > 0 ? place : 'Home'}
            icon={at > 0 ? HardDrive : House}
            onClick={() => void look(place)}
          />
        ))}
      </form>
      <div class="file-picker-list">
        <LongList
          key={folder}
          label={`In ${basename(folder) || folder}`}
          items={entries}
          rowHeight={24}
          heightShare={0.5}
          current={entries.findIndex((entry) => entry.name === name)}
          row={(entry, tabIndex) => (
            <Button
              label={entry.name}
              icon={entry.isFolder ? Folder : File}
              look="quiet"
              tabIndex={tabIndex}
              aria-pressed={entry.isFolder ? undefined : names.value.includes(entry.name)}
              onClick={(event) => choose(entry, event)}
            />
          )}
        />
        {view.value && entries.length === 0 && <p class="note">{NOTHING_HERE[takes]}</p>}
      </div>
      <form class="inline" onSubmit={(event) => void submit(event, true)}>
        {takes === 'output' && (
          <input
            type="text"
            class="text-field"
            aria-label="File name"
            spellcheck={false}
            value={name}
            onInput={({ currentTarget }) => (names.value = [currentTarget.value])}
          />
        )}
        <p role="alert">{problem}</p>
        <Button label="Cancel" onClick={() => dialog.current?.close()} />
        <Button label={verb} look="strong" type="submit" disabled={!canFinish && typed.value === undefined} />
      </form>
    </dialog>
  );
}
