import type { JSX } from 'preact';
import type { Rgb } from '../../core/model/material.ts';
import { brightnessOf } from '../../core/model/colour.ts';
import { COLOUR, toNumber } from '../../core/recipe/kinds.ts';
import type { FieldProps } from './field.ts';
import { TextField } from './text-field.tsx';

const CHANNELS = ['red', 'green', 'blue'];

/** The picker sets the hue and keeps any brightness above 255, which is typed into the three fields. */
export function ColourField({ id, label, value, onChange }: FieldProps<Rgb>): JSX.Element {
  const brightness = brightnessOf(value);
  const hex = value.map((channel) =>
    Math.round(channel / brightness)
      .toString(16)
      .padStart(2, '0'),
  );

  function pick(picked: string): void {
    const pairs = [1, 3, 5].map((at) => picked.slice(at, at + 2));
    onChange(
      pairs.map((pair, at) => (pair === hex[at] ? value[at] : Math.round(brightness * parseInt(pair, 16)))) as Rgb,
    );
  }

  /** A whole colour may be pasted into any of the fields. */
  const parse = (text: string, channel: number): Rgb | undefined =>
    [COLOUR.fromText(text), value.with(channel, toNumber(text))].find(COLOUR.accepts);

  return (
    <div class="colour-field">
      <input
        id={id}
        type="color"
        aria-label={label}
        value={`#${hex.join('')}`}
        onInput={(event) => pick(event.currentTarget.value)}
      />
      {CHANNELS.map((name, channel) => (
        <TextField
          key={name}
          label={`${label} ${name}`}
          value={String(value[channel])}
          expects="a number from 0 to 65535, where 255 is full and more is brighter"
          parse={(text) => parse(text, channel)}
          onChange={onChange}
        />
      ))}
    </div>
  );
}
