import { ArrowUp, File, Folder, HardDrive, House } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { basename, dirname, join } from '../../core/files/paths.ts';
import type { Destination, FolderView } from '../../core/commands.ts';
import type { Question } from '../../core/questions.ts';
import { Button } from '../controls/button.tsx';
import { LongList } from '../controls/long-list.tsx';
import { picking } from '../link/files.ts';
import { send } from '../link/state.ts';
import { FileChoice } from './file-choice.ts';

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
  const choice = useMemo(() => new FileChoice(destination), []);
  const dialog = useRef<HTMLDialogElement>(null);
  const { question, folder, replaced } = choice;
  const { title, takes, isMultiple } = question;
  const [names, entries] = [choice.names.value, choice.entries.value];
  const [typed, problem] = [choice.typed.value, choice.problem.value];
  const [name = ''] = names;
  const find = <Kind extends HTMLElement>(selector: string): Kind | undefined =>
    dialog.current?.querySelector<Kind>(selector) ?? undefined;
  const firstField = (): HTMLInputElement | undefined => find('[autofocus]');
  const row = (): HTMLElement | undefined => find('.long-list [tabindex="0"]');

  function finish(): void {
    const { paths } = choice;
    if (!paths) return;
    send({ type: 'picked', destination, paths });
    dialog.current?.close();
  }

  /** Enter in the path field only goes to a folder, and a file that would be replaced is shown first. */
  async function submit(event: Event, confirms: boolean): Promise<void> {
    event.preventDefault();
    await choice.started;
    const { unseen } = choice;
    const { value: matches } = choice.entries;
    if (unseen === undefined) return finish();
    const isOnlyMatch = !choice.isForWriting && choice.isNarrowed && matches.length === 1;
    if (!(await choice.look(isOnlyMatch ? join(choice.folder, matches[0].name) : unseen))) return;
    const isNamed = choice.view.value?.name !== undefined && takes !== 'folder';
    if ((isNamed || confirms) && !choice.replaced) finish();
  }

  /** A click by the keyboard has no count. The second click on a folder lands on what that holds, and means nothing. */
  function click({ name: clicked, isFolder }: FolderView['entries'][number], event: MouseEvent): void {
    const isAmong = names.includes(clicked);
    if (event.detail > 1) return isAmong ? finish() : undefined;
    if (isFolder) return void choice.look(join(folder, clicked));
    const others = names.filter((each) => each !== clicked);
    if (isMultiple && (event.ctrlKey || event.metaKey || event.shiftKey))
      return choice.choose(isAmong ? others : [...others, clicked]);
    if (event.detail > 0 || !isAmong) choice.choose([clicked]);
    if (event.detail === 0 && (takes !== 'output' || isAmong)) finish();
  }

  function moveByKey(event: KeyboardEvent): void {
    const isInField = event.target instanceof HTMLInputElement;
    if (event.key === 'ArrowDown' && isInField) row()?.focus();
    else if (event.key === 'Backspace' && !isInField) void choice.look(dirname(folder));
    else return;
    event.preventDefault();
  }

  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The row that had the focus has gone with its folder. What is typed next takes the place of the suggestion.
  useLayoutEffect(() => {
    if (!dialog.current?.contains(document.activeElement)) (row() ?? firstField())?.focus();
    const isSuggested = takes === 'output' ? name === choice.view.value?.name : typed === undefined;
    if (isSuggested && document.activeElement === firstField()) firstField()?.select();
  }, [folder]);

  const verb = takes === 'output' ? (replaced ? 'Replace' : 'Export') : choice.isForWriting ? 'Export here' : 'Open';
  const whyNot = takes === 'output' ? 'Give the file a name.' : 'Nothing is picked yet.';
  return (
    <dialog
      ref={dialog}
      class="popover file-picker"
      aria-label={title}
      onClose={() => (picking.value = undefined)}
      onKeyDown={moveByKey}
    >
      <h2>{title}</h2>
      <form class="inline" onSubmit={(event) => void submit(event, false)}>
        <Button
          label="Up"
          icon={ArrowUp}
          look="bare"
          hint="The folder above (Backspace)"
          whyNot={dirname(folder) === folder ? 'There is no folder above this one.' : undefined}
          onClick={() => void choice.look(dirname(folder))}
        />
        <input
          type="text"
          class="text-field"
          aria-label="Path"
          placeholder="Type a name, or paste a path"
          spellcheck={false}
          autofocus={takes !== 'output'}
          value={typed ?? (takes === 'folder' && name ? join(folder, name) : folder)}
          onInput={({ currentTarget }) => choice.type(currentTarget.value)}
        />
        {choice.view.value?.places.map((place, at) => (
          <Button
            key={place}
            label={at > 0 ? place : 'Home'}
            icon={at > 0 ? HardDrive : House}
            onClick={() => void choice.look(place)}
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
          current={entries.findIndex((entry) => entry.name === names.at(-1))}
          row={(entry, tabIndex) => (
            <Button
              label={entry.name}
              icon={entry.isFolder ? Folder : File}
              look="quiet"
              tabIndex={tabIndex}
              aria-pressed={entry.isFolder ? undefined : names.includes(entry.name)}
              onClick={(event) => click(entry, event)}
            />
          )}
        />
        {folder && entries.length === 0 && (
          <p class="note">{typed ? 'Nothing here has that in its name.' : NOTHING_HERE[takes]}</p>
        )}
      </div>
      <p role="alert" class={problem ? 'error' : 'warning'}>
        {problem ?? (replaced && `${replaced} is there already, and will be replaced.`)}
      </p>
      <form class="inline" onSubmit={(event) => void submit(event, true)}>
        {takes === 'output' && (
          <input
            type="text"
            class="text-field"
            aria-label="File name"
            placeholder="File name"
            spellcheck={false}
            autofocus
            value={name}
            onInput={({ currentTarget }) => choice.choose([currentTarget.value])}
          />
        )}
        <Button label="Cancel" onClick={() => dialog.current?.close()} />
        <Button
          label={verb}
          look="strong"
          type="submit"
          whyNot={choice.paths || typed !== undefined ? undefined : whyNot}
        />
      </form>
    </dialog>
  );
}
