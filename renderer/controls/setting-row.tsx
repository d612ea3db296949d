import type { ComponentChildren, JSX } from 'preact';
import type { Rgb } from '../../core/model/material.ts';
import { parseText } from '../../core/recipe/kinds.ts';
import { SETTINGS, type SettingName } from '../../core/recipe/settings.ts';
import { change, settings } from '../link/state.ts';
import { ColourField } from './colour-field.tsx';
import { Row } from './row.tsx';
import { Select } from './select.tsx';
import { Slider, type SliderRange } from './slider.tsx';
import { Switch } from './switch.tsx';
import { TextField } from './text-field.tsx';
import { capitalised, choiceLabel } from './wording.ts';

interface SettingRowProps {
  name: SettingName;
  slider?: SliderRange;
  /** For a switch. */
  whyNot?: string;
  /** Buttons beside the control. */
  children?: ComponentChildren;
}

/** The control for one row of the settings table. */
export function SettingRow({ name, slider, whyNot, children }: SettingRowProps): JSX.Element {
  const { label, help, initial } = SETTINGS[name];
  const control = <Control name={name} slider={slider} whyNot={whyNot} />;
  return (
    <Row label={label} hint={capitalised(help)} controlId={name} onReset={() => change({ [name]: initial })}>
      {children ? (
        <div class="inline">
          {control}
          {children}
        </div>
      ) : (
        control
      )}
    </Row>
  );
}

function Control({ name, slider, whyNot }: SettingRowProps): JSX.Element {
  const { label, kind } = SETTINGS[name];
  const value = settings.value[name];
  const set = (next: unknown): void => change({ [name]: next });

  if (kind.type === 'colour') return <ColourField id={name} label={label} value={value as Rgb} onChange={set} />;
  if (kind.type === 'switch')
    return <Switch id={name} label={label} isOn={value === true} whyNot={whyNot} onChange={set} />;
  if (kind.type === 'choice')
    return (
      <Select
        id={name}
        label={label}
        options={kind.options}
        value={value as string}
        textOf={choiceLabel}
        onChange={set}
      />
    );
  const parse = (typed: string): unknown => parseText(kind, typed);
  const text = kind.type === 'names' ? (value as string[]).join(', ') : `${value as string | number}`;
  const field = { value: text, expects: kind.expects, parse, onChange: set };
  if (!slider) return <TextField id={name} {...field} />;
  return (
    <div class="slider-field">
      <Slider id={name} {...slider} value={value as number} onChange={set} />
      <TextField label={`${label} value`} {...field} />
    </div>
  );
}
