import type { ComponentChildren, JSX } from 'preact';

/** With a reason, its rows step back and say why they do nothing now. They can still be set for later. */
export function Idle({ why, children }: { why?: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class={why ? 'rows idle' : 'rows'}>
      {children}
      {why && <p class="note">{why}</p>}
    </div>
  );
}
