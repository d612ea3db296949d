import type { JSX } from 'preact';

interface SelectRowProps {
  label: string;
  options: readonly string[];
  value: string;
  onChange: (option: string) => void;
}

/** It shows only when there is something to choose between. */
export function SelectRow({ label, options, value, onChange }: SelectRowProps): JSX.Element | null {
  if (options.length < 2) return null;
  return (
    <div class="row">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </div>
  );
}
