import { computed, signal } from '@preact/signals';
import { extensionOf, join } from '../../core/files/paths.ts';
import { foldName } from '../../core/maps/names.ts';
import type { Destination, FolderView } from '../../core/commands.ts';
import { questionFor, type Question } from '../../core/questions.ts';
import { EXPORT_FORMATS } from '../../core/recipe/export-settings.ts';
import { ask, settings } from '../link/state.ts';

const ABSOLUTE = /^\s*"?([/\\~]|[a-z]:)/i;
const SEPARATOR = /[/\\]/;

/** Where the picker is, and what has been typed and chosen there. */
export class FileChoice {
  readonly question: Question;
  readonly isForWriting: boolean;
  readonly view = signal<FolderView | undefined>(undefined);
  /** What is in the path field, until it has been looked at. */
  readonly typed = signal<string | undefined>(undefined);
  readonly names = signal<string[]>([]);
  readonly problem = signal<string | undefined>(undefined);
  /** The start of a name in the path field narrows the list. */
  readonly entries = computed(() => {
    const sought = foldName(this.typed.value?.replace(join(this.folder, '/'), '') ?? '');
    const all = this.view.value?.entries ?? [];
    return sought === '' || /^[.~]|[/\\]/.test(sought)
      ? all
      : all.filter(({ name }) => foldName(name).includes(sought));
  });
  /** Resolves when the first folder is on show. */
  readonly started: Promise<unknown>;
  private turn = 0;

  constructor(private readonly destination: Destination) {
    this.question = questionFor(destination);
    this.isForWriting = typeof destination === 'string' && destination.startsWith('export');
    this.started = this.look();
  }

  get folder(): string {
    return this.view.value?.folder ?? '';
  }

  get isNarrowed(): boolean {
    return this.entries.value !== this.view.value?.entries;
  }

  /** The names that are chosen. An output that has no format gets the model's. */
  get chosen(): string[] {
    const names = this.names.value.filter((name) => name.trim() !== '');
    const hasFormat = (name: string): boolean => EXPORT_FORMATS.some((format) => format === extensionOf(name));
    if (this.question.takes !== 'output') return names;
    return names.map((name) => (hasFormat(name) ? name : `${name.trim()}.${settings.value.to}`));
  }

  /** The file that the export would replace. */
  get replaced(): string | undefined {
    if (this.question.takes !== 'output' || this.unseen !== undefined) return undefined;
    const name = foldName(this.chosen.at(0) ?? '');
    return this.view.value?.entries.find((entry) => foldName(entry.name) === name)?.name;
  }

  /** Nothing, until enough is chosen. */
  get paths(): string[] | undefined {
    const { folder, chosen } = this;
    if (chosen.length > 0) return chosen.map((name) => join(folder, name));
    return this.question.takes === 'folder' && folder && !this.view.value?.problem ? [folder] : undefined;
  }

  /** A path in either field, which must be looked at before it is taken. */
  get unseen(): string | undefined {
    const [name = ''] = this.names.value;
    if (SEPARATOR.test(name)) return name;
    const isPicked = this.isNarrowed && this.entries.value.some((entry) => entry.name === name);
    return isPicked ? undefined : this.typed.value;
  }

  type(text: string): void {
    [this.typed.value, this.problem.value] = [text, undefined];
    if (this.question.takes !== 'output') this.names.value = [];
  }

  choose(names: string[]): void {
    [this.names.value, this.problem.value] = [names, undefined];
    // A file that is picked from the whole list overrules a path that was begun.
    if (!this.isNarrowed && this.question.takes !== 'output') this.typed.value = undefined;
  }

  /** Goes to a path, from the folder on show, or to where the workspace suggests. Says whether it is there. */
  async look(way?: string): Promise<boolean> {
    const { destination, question, names } = this;
    const [turn, typed, before] = [++this.turn, this.typed.value, names.value];
    const path = way === undefined || ABSOLUTE.test(way) ? way : join(this.folder, way);
    const view = await ask<FolderView>('picker', { destination, path });
    if (!view || turn !== this.turn) return false;

    const { name, entries } = view;
    const isLost = name !== undefined && !this.isForWriting && !entries.some((entry) => entry.name === name);
    this.problem.value = isLost ? `There is no "${name}" here that can be used.` : view.problem;
    // A slip stays in its field, to be mended.
    if (this.problem.value && way !== undefined) return false;
    this.view.value = view;
    const kept = question.takes === 'output' ? names.value.filter((each) => !SEPARATOR.test(each)) : [];
    // What has been typed meanwhile stays.
    if (names.value === before) names.value = name === undefined || isLost ? kept : [name];
    else if (question.takes !== 'output') names.value = [];
    if (this.typed.value === typed) this.typed.value = undefined;
    return true;
  }
}
