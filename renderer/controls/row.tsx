import type { ComponentChildren, JSX } from 'preact';

interface RowProps {
  label: string;
  hint?: string;
  /** The id of the control that a click on the label goes to. */
  controlId?: string;
  /** For a double click on the label, or Backspace on the control. */
  onReset?: () => void;
  children: ComponentChildren;
}

/** A control with its name beside it. */
export function Row({ label, hint, controlId, onReset, children }: RowProps): JSX.Element {
  function resetByKey({ key, target }: KeyboardEvent): void {
    if (key === 'Backspace' && target instanceof Element && !target.matches('[type=text]')) onReset?.();
  }
  return (
    <div class="row" onKeyDown={resetByKey}>
      <label for={controlId} title={hint} onDblClick={onReset}>
        {label}
      </label>
      {children}
    </div>
  );
}
