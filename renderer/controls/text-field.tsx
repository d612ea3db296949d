import { useSignal } from '@preact/signals';
import type { JSX, TargetedKeyboardEvent } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { parseText, type Kind } from '../../core/recipe/kinds.ts';
import { modelPath } from '../link/state.ts';
import type { FieldProps } from './field.ts';

interface TextFieldProps<Parsed> extends Omit<FieldProps<Parsed>, 'value'> {
  value: string;
  /** What is wanted, for when the text is something else. */
  expects: string;
  /** Nothing, for text that is no value. */
  parse: (text: string) => Parsed | undefined;
}

/** Applies as you type. Text that is no value, like Esc, brings back the value from before the edit. */
export function TextField<Parsed>({ id, label, value, expects, parse, onChange }: TextFieldProps<Parsed>): JSX.Element {
  const draft = useSignal<string | undefined>(undefined);
  /** It outlasts the edit, for as long as the field is that model's and has the value that it kept. */
  const refusal = useSignal<{ text: string; kept: string; model?: string } | undefined>(undefined);
  const before = useRef<{ value: string; accept: typeof accept } | undefined>(undefined);
  const messageId = useId();
  const refused =
    refusal.value?.kept === value && refusal.value.model === modelPath.value ? refusal.value.text : undefined;

  function accept(text: string): boolean {
    const parsed = parse(text);
    if (parsed !== undefined) onChange(parsed);
    return parsed !== undefined;
  }

  /** Through the `accept` of that time, which knows what the text does not show, such as a colour's other channels. */
  function restore(): void {
    before.current?.accept(before.current.value);
    before.current = undefined;
  }

  function type(text: string): void {
    const start = before.current ?? { value, accept };
    const isTaken = accept(text);
    if (isTaken) before.current = start;
    else restore();
    [draft.value, refusal.value] = [text, isTaken ? undefined : { text, kept: start.value, model: modelPath.value }];
  }

  /** A word such as "none" is there to be replaced, so the first key takes its place. */
  function begin(field: HTMLInputElement): void {
    refusal.value = undefined;
    if (/^[a-z]+$/.test(value)) field.select();
  }

  function finishByKey(event: TargetedKeyboardEvent<HTMLInputElement>): void {
    if (event.key === 'Escape') {
      // A menu around the field stays open while there is an edit to undo.
      if (draft.value !== undefined) event.preventDefault();
      restore();
      refusal.value = undefined;
    }
    if (event.key === 'Enter' || event.key === 'Escape') event.currentTarget.blur();
  }

  return (
    <>
      <input
        id={id}
        type="text"
        class="text-field"
        spellcheck={false}
        autocomplete="off"
        aria-label={label}
        aria-invalid={refused !== undefined}
        aria-errormessage={messageId}
        value={draft.value ?? value}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onFocus={({ currentTarget }) => begin(currentTarget)}
        onBlur={() => (draft.value = before.current = undefined)}
        onKeyDown={finishByKey}
      />
      {refused !== undefined && (
        <p id={messageId} class="field-message" role="alert">
          {/* The same after the edit: a longer text would move the control that is being clicked. */}
          {refused.trim() && `"${refused}" was not taken. `}This must be {expects}.
        </p>
      )}
    </>
  );
}

/** It takes what the flag of a setting of this kind would. */
export function KindField<Value>({ kind, value, ...field }: FieldProps<Value> & { kind: Kind }): JSX.Element {
  const text = kind.type === 'names' ? (value as string[]).join(', ') : String(value);
  const parse = (typed: string): Value | undefined => parseText(kind, typed) as Value | undefined;
  return <TextField {...field} value={text} expects={kind.expects} parse={parse} />;
}
