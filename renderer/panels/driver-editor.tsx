import type { JSX } from 'preact';
import { WAVES, type Driver } from '../../core/effects/tuning.ts';
import { formatNumbers, NumbersField, parseNumbers } from '../controls/numbers-field.tsx';
import { Row } from '../controls/row.tsx';
import { SelectRow } from '../controls/select.tsx';
import { TextField } from '../controls/text-field.tsx';

type Wave = Extract<Driver, { wave: string }>;
type Timed = Exclude<Driver, number[] | Wave>;

interface EditorProps<Edited> {
  driver: Edited;
  onChange: (driver: Wave | Timed) => void;
}

const TIMED = 'timed values';

/** A wave between two values, or a list of values and their times. */
export function DriverEditor({ label, driver, onChange }: EditorProps<Wave | Timed> & { label: string }): JSX.Element {
  const isWave = 'wave' in driver;
  return (
    <div class="driver" role="group" aria-label={`${label} over time`}>
      <SelectRow
        label="Follows"
        options={[...WAVES, TIMED]}
        value={isWave ? driver.wave : TIMED}
        onChange={(kind) => onChange(converted(driver, kind))}
      />
      {isWave ? (
        <WaveEditor driver={driver} onChange={onChange} />
      ) : (
        <TimedEditor driver={driver} onChange={onChange} />
      )}
    </div>
  );
}

/** Between the same two values. */
function converted(driver: Wave | Timed, kind: string): Wave | Timed {
  const { period, from, to } =
    'wave' in driver
      ? driver
      : { period: 2, from: driver.keys[0].value, to: (driver.keys.at(1) ?? driver.keys[0]).value };
  const wave = WAVES.find((name) => name === kind);
  if (wave) return { wave, period, from, to };
  return {
    keys: [
      { time: 0, value: from },
      { time: period, value: to },
    ],
  };
}

function WaveEditor({ driver, onChange }: EditorProps<Wave>): JSX.Element {
  return (
    <>
      <Row label="From">
        <NumbersField label="From" value={driver.from} onChange={(from) => onChange({ ...driver, from })} />
      </Row>
      <Row label="To">
        <NumbersField label="To" value={driver.to} onChange={(to) => onChange({ ...driver, to })} />
      </Row>
      <Row label="Period, s">
        <NumbersField
          label="Period"
          value={[driver.period]}
          onChange={([period]) => period > 0 && onChange({ ...driver, period })}
        />
      </Row>
    </>
  );
}

function TimedEditor({ driver, onChange }: EditorProps<Timed>): JSX.Element {
  function accept(text: string): boolean {
    const lists = text
      .split(';')
      .filter((key) => key.trim() !== '')
      .map((key) => parseNumbers(key.replace(':', ' ')) ?? []);
    const isValid = lists.length > 0 && lists.every((list) => list.length > 1);
    if (isValid) onChange({ keys: lists.map(([time, ...value]) => ({ time, value })) });
    return isValid;
  }
  return (
    <TextField
      label="Timed values"
      value={driver.keys.map(({ time, value }) => `${time}: ${formatNumbers(value)}`).join('; ')}
      expects="seconds and values, as in 0: 1; 2.5: 4"
      accept={accept}
    />
  );
}
