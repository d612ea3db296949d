import { signal } from '@preact/signals';

export const showsAssets = signal(true);
export const showsSettings = signal(true);
export const showsProblems = signal(false);

const PARTS = '.toolbar, .assets, .viewport, .problems, .code-pane, .settings, .status';
const CONTROLS = 'canvas, summary, select, button:enabled:not([tabindex="-1"])';

/** Moves the focus to the next or the previous part of the window. */
export function stepFocus(step: number): void {
  const parts = [...document.querySelectorAll(PARTS)].filter(
    (part) => part.checkVisibility() && part.querySelector(CONTROLS),
  );
  const at = parts.findIndex((part) => part.contains(document.activeElement));
  const next = at < 0 ? parts[0] : parts.at((at + step) % parts.length);
  next?.querySelector<HTMLElement>(CONTROLS)?.focus();
}
