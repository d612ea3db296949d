import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import { WAVES, type Driver } from '../../core/effects/tuning.ts';
import { NumbersField, parseNumbers } from '../controls/numbers-field.tsx';
import { Row } from '../controls/row.tsx';
import { SelectRow } from '../controls/select.tsx';
import { TextField } from '../controls/text-field.tsx';

type Wave = Extract<Driver, { wave: string }>;
type Timed = Exclude<Driver, number[] | Wave>;

interface EditorProps<Edited> {
  driver: Edited;
  onChange: (driver: Driver) => void;
}

const TIMED = 'timed values';

/** What a parameter had when it last was of each kind. A `fixed` with no driver is its own value. */
export interface Spares {
  fixed?: { driver?: number[] };
  wave?: Wave;
  timed?: Timed;
  /** When it last moved. */
  moving?: Wave | Timed;
}

/** Starts or stops a parameter's moving, with what was typed for that before. `value` is what it has now. */
export function toggled(driver: Driver | undefined, value: number[], spares: Spares): Driver | undefined {
  if (driver && !Array.isArray(driver)) {
    spares.moving = driver;
    return spares.fixed ? spares.fixed.driver : waveOf(driver).from;
  }
  spares.fixed = { driver };
  // To half of each number, or to 1 from 0. A fourth is alpha or w, and stays.
  const to = value.map((lane, at) => (at === 3 ? lane : lane / 2 || 1));
  return spares.moving ?? { wave: 'sine', period: 2, from: value, to };
}

/** Timed values become a wave between their first two. */
function waveOf(driver: Wave | Timed): Wave {
  if ('wave' in driver) return driver;
  const [first, second = first] = driver.keys;
  return { wave: 'sine', period: Math.abs(second.time - first.time) || 2, from: first.value, to: second.value };
}

function following(kind: string, driver: Wave | Timed, spares: Spares): Wave | Timed {
  if ('wave' in driver) spares.wave = driver;
  else spares.timed = driver;
  const { period, from, to } = spares.wave ?? waveOf(driver);
  const wave = WAVES.find((name) => name === kind);
  if (wave) return { wave, period, from, to };
  return spares.timed ?? { keys: [from, to].map((value, at) => ({ time: at * period, value })) };
}

interface DriverProps extends EditorProps<Wave | Timed> {
  label: string;
  /** How many numbers a timed value may have. */
  counts: number[];
  spares: Spares;
}

/** A wave between two values, or a list of values and their times. */
export function DriverEditor({ label, driver, counts, spares, onChange }: DriverProps): JSX.Element {
  const isWave = 'wave' in driver;
  return (
    <div class="driver" role="group" aria-label={`${label} over time`}>
      <SelectRow
        label="Follows"
        options={[...WAVES, TIMED]}
        value={isWave ? driver.wave : TIMED}
        onChange={(kind) => onChange(following(kind, driver, spares))}
      />
      {isWave ? (
        <WaveEditor driver={driver} onChange={onChange} />
      ) : (
        <TimedEditor driver={driver} counts={counts} onChange={onChange} />
      )}
    </div>
  );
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
          kind="positive number"
          onChange={([period]) => onChange({ ...driver, period })}
        />
      </Row>
    </>
  );
}

function parseKeys(text: string, count: number): Timed['keys'] | undefined {
  const entries = text.split(';').filter((entry) => entry.trim() !== '');
  const keys = entries.flatMap((entry) => {
    const [when, ...what] = entry.split(':');
    const [time, value] = [parseNumbers(when, 1), parseNumbers(what.join(':'), count)];
    return time && value ? { time: time[0], value } : [];
  });
  return keys.length > 0 && keys.length === entries.length ? keys : undefined;
}

/** Keys come and go as the text is edited, so every number is shown in full. */
function TimedEditor({ driver, counts, onChange }: EditorProps<Timed> & { counts: number[] }): JSX.Element {
  return (
    <TextField
      label="Timed values"
      value={driver.keys.map(({ time, value }) => `${time}: ${value.join(' ')}`).join('; ')}
      expects={`seconds, a colon and ${countOf(counts[0], 'number')}, with semicolons between them`}
      parse={(text) => counts.map((count) => parseKeys(text, count)).find(Boolean)}
      onChange={(keys) => onChange({ keys })}
    />
  );
}
