import { batch, computed, signal, type Signal } from '@preact/signals';
import type { Answer, Command } from '../../core/commands.ts';
import type { WorkspaceState } from '../../core/protocol.ts';
import { applyPatch, diff } from '../../core/recipe/patch.ts';
import { DEFAULT_RECIPE, settingsOf, withSettings, type Recipe } from '../../core/recipe/recipe.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { DEFAULT_SETTINGS, RECIPE_SETTINGS, VIEWING_SETTINGS, type Settings } from '../../core/recipe/settings.ts';
import { comeBack, rememberKey } from './coming-back.ts';
import { currentGesture } from './gestures.ts';

/** What the workspace last said. */
export const workspace = signal<WorkspaceState | undefined>(undefined);
/** The workspace's, with this page's changes that it has yet to tell of. So a slider never waits. */
export const recipe = signal<Recipe>(DEFAULT_RECIPE);
export const settings = signal<Settings>(DEFAULT_SETTINGS);
export const modelPath = computed(() => workspace.value?.model?.path);
export const isConnected = signal(true);

interface Pending {
  command: Extract<Command, { type: 'view' | 'edit' }>;
  isSent?: boolean;
  /** Of the state that will have it. */
  serial?: number;
}

/** Each of these is waited for before the next command is sent. The others may take long. */
const IN_ORDER: Command['type'][] = [
  'undo',
  'redo',
  'revert',
  'revert-all',
  'restore-sample',
  'use-saved-masks',
  'guessed',
  'bake',
];

let pending: Pending[] = [];
let sending: Promise<unknown> = Promise.resolve();

export function connect(): void {
  const events = new EventSource('events');
  events.onopen = rememberKey;
  events.onerror = () => {
    if (isConnected.value) void comeBack(isConnected);
    isConnected.value = false;
  };
  events.onmessage = ({ data }: MessageEvent<string>) =>
    batch(() => {
      workspace.value = JSON.parse(data) as WorkspaceState;
      isConnected.value = true;
      showPending();
    });
}

export function offerDownload(href: string, name: string): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

export function change(values: Partial<Settings>): void {
  const view = pickSettings(VIEWING_SETTINGS, values);
  if (Object.keys(view).length > 0) sendAhead({ type: 'view', settings: view });
  edit((before) => withSettings(before, pickSettings(RECIPE_SETTINGS, values)));
}

export function edit(changeRecipe: (before: Recipe) => Recipe): void {
  const [model, before] = [workspace.peek()?.model?.path, recipe.peek()];
  const patch = diff(before, changeRecipe(before));
  if (model !== undefined && patch.length > 0) sendAhead({ type: 'edit', model, patch, gesture: currentGesture() });
}

/** It follows the edits, so that a bake or a save uses what is on screen. */
export function send(command: Command, onAnswer?: () => void): void {
  for (const each of pending) each.isSent = true;
  // What is to be cancelled may be the very thing that the others wait for.
  const answered = command.type === 'cancel' ? post(command) : sending.then(() => post(command));
  if (IN_ORDER.includes(command.type)) sending = answered;
  void answered.then((answer) => {
    if (answer?.download) offerDownload(`blob/${answer.download.key}`, answer.download.name);
    onAnswer?.();
  });
}

/** Edits and commands that come later wait for this work. */
export function inTurn(work: () => Promise<void>): Promise<void> {
  for (const each of pending) each.isSent = true;
  const done = sending.then(work);
  sending = done.catch(() => undefined);
  return done;
}

/** Nothing, if the workspace did not take it. It then gives the reason among the problems. */
export async function request(method: 'POST' | 'PUT', route: string, body: BodyInit): Promise<Response | undefined> {
  // A lost link shows in the stream of events, which also tells when it is back.
  const response = await fetch(route, { method, body }).catch(() => undefined);
  return response?.ok ? response : undefined;
}

/** Posts text as it is and anything else as JSON, and gives the workspace's answer. */
export async function ask<Reply>(route: string, question: string | object): Promise<Reply | undefined> {
  const response = await request('POST', route, typeof question === 'string' ? question : JSON.stringify(question));
  return ((await response?.json()) as Reply | null) ?? undefined;
}

const post = (command: Command): Promise<Answer | undefined> => ask('command', command);

/** The moves of a drag that come while a request is under way travel together in the next. */
function sendAhead(command: Pending['command']): void {
  const last = pending.at(-1);
  const unsent = last?.isSent ? undefined : last?.command;
  if (unsent?.type === 'view' && command.type === 'view') {
    Object.assign(unsent.settings, command.settings);
  } else if (unsent?.type === 'edit' && command.type === 'edit' && isOneEdit(unsent, command)) {
    unsent.patch = [...new Map([...unsent.patch, ...command.patch].map((each) => [each.key, each])).values()];
  } else {
    const entry: Pending = { command };
    pending.push(entry);
    sending = sending.then(async () => {
      entry.isSent = true;
      entry.serial = (await post(command))?.serial ?? 0;
      showPending();
    });
  }
  showPending();
}

function isOneEdit(...[first, second]: { model: string; gesture?: string }[]): boolean {
  return first.model === second.model && first.gesture === second.gesture;
}

function showPending(): void {
  const state = workspace.peek();
  if (!state) return;
  pending = pending.filter(({ serial = Infinity }) => serial > state.serial);
  let [edited, view] = [state.recipe, state.settings];
  for (const { command } of pending) {
    if (command.type === 'view') view = { ...view, ...command.settings };
    else if (command.model === state.model?.path) edited = applyPatch(edited, command.patch);
  }
  batch(() => {
    setIfOther(recipe, edited);
    setIfOther(settings, settingsOf(edited, view));
  });
}

/** Most states leave these as they were, and must not cost a frame. */
function setIfOther<Value>(target: Signal<Value>, value: Value): void {
  if (JSON.stringify(value) !== JSON.stringify(target.peek())) target.value = value;
}
