import type { JSX } from 'preact';

interface SwitchProps {
  id?: string;
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ id, label, isOn, onChange }: SwitchProps): JSX.Element {
  return (
    <input id={id} type="checkbox" role="switch" aria-label={label} checked={isOn} onChange={() => onChange(!isOn)} />
  );
}
