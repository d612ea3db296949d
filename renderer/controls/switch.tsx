import type { JSX } from 'preact';

interface SwitchProps {
  id?: string;
  label: string;
  isOn: boolean;
  /** With it, the switch cannot be turned on, and says this. */
  whyNot?: string;
  onChange: (isOn: boolean) => void;
}

export function Switch({ id, label, isOn, whyNot, onChange }: SwitchProps): JSX.Element {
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
