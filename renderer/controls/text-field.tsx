import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';

interface TextFieldProps {
  id?: string;
  label?: string;
  value: string;
  /** What is wanted, for when the text is something else. */
  expects: string;
  /** Takes the text if it is a value, and says whether it was. */
  accept: (text: string) => boolean;
}

/** Applies as you type. What is not yet a value stays as typed, marked, until the field is left. */
export function TextField({ id, label, value, expects, accept }: TextFieldProps): JSX.Element {
  const draft = useSignal<{ text: string; isValid: boolean } | undefined>(undefined);
  const isInvalid = draft.value?.isValid === false;
  return (
    <input
      id={id}
      type="text"
      class="text-field"
      spellcheck={false}
      autocomplete="off"
      aria-label={label}
      aria-invalid={isInvalid}
      title={isInvalid ? `This must be ${expects}.` : undefined}
      value={draft.value?.text ?? value}
      onInput={({ currentTarget: { value: text } }) => (draft.value = { text, isValid: accept(text) })}
      onBlur={() => (draft.value = undefined)}
      onKeyDown={({ key, currentTarget }) => (key === 'Enter' || key === 'Escape') && currentTarget.blur()}
    />
  );
}
