import type { JSX, RenderableProps } from 'preact';
import type { Rgb } from '../../core/model/material.ts';
import { SETTINGS, type SettingName } from '../../core/recipe/settings.ts';
import { change, settings } from '../link/state.ts';
import { ColourField } from './colour-field.tsx';
import { Row } from './row.tsx';
import { Select } from './select.tsx';
import { SliderField, type SliderRange } from './slider.tsx';
import { Switch } from './switch.tsx';
import { KindField } from './text-field.tsx';
import { capitalised, choiceLabel } from './wording.ts';

export interface SettingProps<Value> {
  name: SettingName;
  /** For screen readers, where another control has the name of the row. */
  label?: string;
  slider?: SliderRange;
  /** For a switch. */
  whyNot?: string;
  /** With them, it is a list. A value from a flag or a file must be among them. */
  options?: readonly Value[];
  textOf?: (option: Value) => string;
  /** What is shown, where that is not the setting as it is stored. */
  value?: unknown;
  onChange?: (value: unknown) => void;
}

/** The control for one row of the settings table. Its children are buttons beside the control. */
export function SettingRow<Value extends string | number>(props: RenderableProps<SettingProps<Value>>): JSX.Element {
  const { name, children } = props;
  const { label, help, initial } = SETTINGS[name];
  const control = <Control {...props} />;
  return (
    <Row label={label} hint={capitalised(help)} controlId={name} onReset={() => change({ [name]: initial })}>
      {/* A button that comes and goes must not make the control anew, which would lose the focus. */}
      {'children' in props ? (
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

function Control<Value extends string | number>(props: SettingProps<Value>): JSX.Element {
  const { name, slider, whyNot, options, textOf, value = settings.value[name] } = props;
  const [{ kind }, label] = [SETTINGS[name], props.label ?? SETTINGS[name].label];
  const field = { id: name, label, onChange: props.onChange ?? ((next: unknown) => change({ [name]: next })) };

  if (options) return <Select {...field} options={[...new Set(options)]} value={value as Value} textOf={textOf} />;
  if (kind.type === 'choice')
    return <Select {...field} options={kind.options} value={value as string} textOf={choiceLabel} />;
  if (kind.type === 'colour') return <ColourField {...field} value={value as Rgb} />;
  if (kind.type === 'switch') return <Switch {...field} value={value === true} whyNot={whyNot} />;
  if (slider) return <SliderField {...field} {...slider} kind={kind} value={value as number} />;
  return <KindField {...field} kind={kind} value={value} />;
}
