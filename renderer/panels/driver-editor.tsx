import type { JSX } from 'preact';
import { WAVES, type Driver } from '../../core/effects/tuning.ts';
import { formatNumbers, NumbersField, parseNumbers } from '../controls/numbers-field.tsx';
import { SelectRow } from '../controls/select-row.tsx';
import { TextField } from '../controls/text-field.tsx';

type Moving = Exclude<Driver, number[]>;
const TIMED = 'timed values';

/** A wave between two values, or a list of values and their times. */
export function DriverEditor({
  label,
  driver,
  onChange,
}: {
  label: string;
  driver: Moving;
  onChange: (driver: Moving) => void;
}): JSX.Element {
  const wave =
    'wave' in driver
      ? driver
      : { period: 2, from: driver.keys[0].value, to: (driver.keys.at(1) ?? driver.keys[0]).value };
  const switchTo = (kind: string): void => {
    const shape = WAVES.find((name) => name === kind);
    onChange(
      shape
        ? { ...wave, wave: shape }
        : {
            keys: [
              { time: 0, value: wave.from },
              { time: wave.period, value: wave.to },
            ],
          },
    );
  };
  const acceptKeys = (text: string): boolean => {
    const lists = text
      .split(';')
      .filter((key) => key.trim() !== '')
      .map((key) => parseNumbers(key.replace(':', ' ')) ?? []);
    const isValid = lists.length > 0 && lists.every((list) => list.length > 1);
    if (isValid) onChange({ keys: lists.map(([time, ...value]) => ({ time, value })) });
    return isValid;
  };
  return (
    <div class="driver" role="group" aria-label={`${label} over time`}>
      <SelectRow
        label="Follows"
        options={[...WAVES, TIMED]}
        value={'wave' in driver ? driver.wave : TIMED}
        onChange={switchTo}
      />
      {'wave' in driver ? (
        <>
          <div class="row">
            <span>From</span>
            <NumbersField label="From" value={driver.from} onChange={(from) => onChange({ ...driver, from })} />
          </div>
          <div class="row">
            <span>To</span>
            <NumbersField label="To" value={driver.to} onChange={(to) => onChange({ ...driver, to })} />
          </div>
          <div class="row">
            <span>Period, s</span>
            <NumbersField
              label="Period"
              value={[driver.period]}
              onChange={([period]) => period > 0 && onChange({ ...driver, period })}
            />
          </div>
        </>
      ) : (
        <TextField
          label="Timed values"
          value={driver.keys.map(({ time, value }) => `${time}: ${formatNumbers(value)}`).join('; ')}
          expects="seconds and values, as in 0: 1; 2.5: 4"
          accept={acceptKeys}
        />
      )}
    </div>
  );
}
