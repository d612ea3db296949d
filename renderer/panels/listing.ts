import { computed, effect, signal } from '@preact/signals';
import { foldName } from '../../core/maps/names.ts';
import type { ListedModels } from '../../core/protocol.ts';
import { fetchBlob } from '../link/blobs.ts';
import { isConnected, send, workspace } from '../link/state.ts';
import { recall, remember } from '../link/tab-storage.ts';

export const listed = signal<ListedModels>([]);
export const search = signal('');

const folder = computed(() => workspace.value?.listing?.folder ?? '');
const listingKey = computed(() => workspace.value?.listing?.key);

/** Those whose paths, below the folder, hold every word of the search. */
export const matches = computed(() => {
  const words = foldName(search.value).split(/\s+/);
  return listed.value.filter(([path]) =>
    words.every((word) => foldName(path.replace(folder.value, '')).includes(word)),
  );
});

export const currentPath = computed(
  () => workspace.value?.opening ?? workspace.value?.failed?.path ?? workspace.value?.model?.path,
);

listingKey.subscribe((key) => {
  if (key === undefined) return void (listed.value = []);
  // A failure means that a newer listing is on its way.
  fetchBlob(key).then(
    (bytes) =>
      key === listingKey.peek() && (listed.value = JSON.parse(new TextDecoder().decode(bytes)) as ListedModels),
    () => undefined,
  );
});

folder.subscribe(() => (search.value = ''));

// A tab that comes back after a restart is a new page. It goes back to its model, if the new start lists that.
const LEFT_AT = 'left-at';
const leftAt = recall(LEFT_AT);
effect(() => remember(LEFT_AT, isConnected.value ? '' : (currentPath.value ?? '')));
const stopReturning = effect(() => {
  if (listed.value.length === 0 || currentPath.value === undefined) return;
  stopReturning();
  const [path] = listed.value.find(([each]) => each === leftAt) ?? [];
  if (path !== undefined && path !== currentPath.value) send({ type: 'open', path });
});

/** Where the model on show last stood in the list, for when it has been deleted. */
let lastPlace = 0;
effect(() => {
  const at = matches.value.findIndex(([path]) => path === currentPath.value);
  if (at >= 0) lastPlace = at;
  else if (listed.value.some(([path]) => path === currentPath.value) || listed.value.length === 0) lastPlace = 0;
});

/** The row last stepped to, until it has opened. A key may come before the workspace has told of the one before. */
let steppedTo: ListedModels[number] | undefined;

export function stepThroughListing(step: number): void {
  const at = matches.value.findIndex(([path]) => path === (steppedTo?.[0] ?? currentPath.value));
  const next = matches.value[at >= 0 ? at + step : lastPlace + Math.min(step, 0)];
  if (!next) return;
  steppedTo = next;
  send({ type: 'open', path: next[0] }, () => steppedTo === next && (steppedTo = undefined));
}
