import type { JSX } from 'preact';
import type { FieldProps } from './field.ts';

interface SwitchProps extends FieldProps<boolean> {
  /** With it, the switch cannot be turned on, and says this. */
  whyNot?: string;
}

export function Switch({ id, label, value: isOn, whyNot, onChange }: SwitchProps): JSX.Element {
  return (
    <input
      id={id}
      type="checkbox"
      role="switch"
      aria-label={label}
      checked={isOn}
      disabled={whyNot !== undefined && !isOn}
      title={whyNot}
      onChange={() => onChange(!isOn)}
    />
  );
}
