import type { JSX } from 'preact';
import { settings } from '../link/state.ts';
import { live } from '../viewport/live-state.ts';
import { playhead } from '../viewport/playback.ts';
import { drive, pickedObject } from './tuning.ts';

const BITS = [...Array(16).keys()];

/** A parameter's first number as toggles. They follow it through time, until a click fixes it. */
export function Bits({ name, label }: { name: string; label: string }): JSX.Element {
  const values = live.value?.viewport.valuesOf(pickedObject.value, settings.value, playhead.value);
  const [word = 0, ...rest] = values?.get(name) ?? [];
  return (
    <div class="bits" role="group" aria-label={label}>
      {BITS.map((bit) => (
        <button
          key={bit}
          type="button"
          aria-label={`${label} bit ${bit}`}
          aria-pressed={(word & (1 << bit)) !== 0}
          onClick={() => drive(name, [word ^ (1 << bit), ...rest])}
        >
          {bit}
        </button>
      ))}
    </div>
  );
}
