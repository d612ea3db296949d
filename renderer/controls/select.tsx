import type { JSX } from 'preact';
import type { FieldProps } from './field.ts';
import { Row } from './row.tsx';

interface SelectProps<Value> extends FieldProps<Value> {
  label: string;
  hint?: string;
  options: readonly Value[];
  /** What an option is shown as, where that is not itself. */
  textOf?: (option: Value) => string;
  tabIndex?: number;
}

export function Select<Value extends string | number>(props: SelectProps<Value>): JSX.Element {
  const { id, label, options, value, textOf = String, hint = textOf(value), tabIndex, onChange } = props;
  return (
    <select
      id={id}
      aria-label={label}
      title={hint}
      value={value}
      tabIndex={tabIndex}
      onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex])}
    >
      {options.map((option, at) => (
        <option key={at} value={option}>
          {textOf(option)}
        </option>
      ))}
    </select>
  );
}

/** It shows only when there is something to choose between. */
export function SelectRow<Value extends string | number>(props: SelectProps<Value>): JSX.Element | null {
  if (props.options.length < 2) return null;
  return (
    <Row label={props.label} controlId={props.id}>
      <Select {...props} />
    </Row>
  );
}
