import type { JSX } from 'preact';
import type { Rgb } from '../../core/model/material.ts';
import { parseText } from '../../core/settings/kinds.ts';
import { SETTINGS, type SettingName } from '../../core/settings/settings.ts';
import { change, settings } from '../link/state.ts';
import { ColourField } from './colour-field.tsx';
import { Slider, type SliderRange } from './slider.tsx';
import { TextField } from './text-field.tsx';

interface SettingRowProps {
  name: SettingName;
  slider?: SliderRange;
}

/** The control for one row of the settings table. A double click on its label restores the default. */
export function SettingRow({ name, slider }: SettingRowProps): JSX.Element {
  const { label, help, initial } = SETTINGS[name];
  return (
    <div class="row">
      <label
        for={name}
        title={`${help[0].toUpperCase()}${help.slice(1)}`}
        onDblClick={() => change({ [name]: initial })}
      >
        {label}
      </label>
      <Control name={name} slider={slider} />
    </div>
  );
}

function Control({ name, slider }: SettingRowProps): JSX.Element {
  const { label, kind } = SETTINGS[name];
  const value = settings.value[name];
  const set = (next: unknown): void => change({ [name]: next });
  const accept = (text: string): boolean => {
    const parsed = parseText(kind, text);
    if (parsed !== undefined) set(parsed);
    return parsed !== undefined;
  };

  if (kind.type === 'colour') return <ColourField id={name} label={label} value={value as Rgb} onChange={set} />;
  if (kind.type === 'switch') {
    return <input id={name} type="checkbox" role="switch" checked={value === true} onChange={() => set(!value)} />;
  }
  if (kind.type === 'choice') {
    return (
      <select id={name} value={value as string} onChange={({ currentTarget }) => accept(currentTarget.value)}>
        {kind.options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    );
  }
  const text = `${value as string | number}`;
  if (!slider) return <TextField id={name} value={text} expects={kind.expects} accept={accept} />;
  return (
    <div class="slider-field">
      <Slider id={name} {...slider} value={value as number} onChange={set} />
      <TextField label={`${label} value`} value={text} expects={kind.expects} accept={accept} />
    </div>
  );
}
