import type { ComponentChildren, JSX } from 'preact';
import { Button, type ButtonProps } from './button.tsx';

function stepThroughItems(event: KeyboardEvent): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>('button:enabled')];
  items.at((items.findIndex((item) => item === event.target) + step) % items.length)?.focus();
}

/** A button with `popovertarget={id}` opens it, and any of its items closes it. */
export function Menu({ id, label, children }: { id: string; label: string; children: ComponentChildren }): JSX.Element {
  return (
    <nav
      id={id}
      class="popover menu"
      popover="auto"
      aria-label={label}
      onKeyDown={stepThroughItems}
      onClickCapture={({ target, currentTarget }) =>
        (target as Element).closest('button') && currentTarget.hidePopover()
      }
    >
      {children}
    </nav>
  );
}

export function MenuItem({ note, ...button }: ButtonProps & { note?: string }): JSX.Element {
  return (
    <Button {...button} look="quiet">
      <small>{note}</small>
    </Button>
  );
}
