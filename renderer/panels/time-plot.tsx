import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { timedParameters } from '../../core/effects/timing.ts';
import { Select } from '../controls/select.tsx';
import { settings } from '../link/state.ts';
import { live } from '../viewport/live-state.ts';
import { playhead } from '../viewport/playback.ts';
import { pickedEffect, pickedObject, tuning } from './tuning.ts';

const SAMPLES = 240;
const MOST_LINES = 4;

/** A parameter of the picked effect from 0 to `end` seconds, with a line for each of its numbers that changes. */
export function TimePlot({ end }: { end: number }): JSX.Element | null {
  const [chosen, choose] = useState('');
  const [effect, object, current] = [pickedEffect.value, pickedObject.value, settings.value];
  const names = effect ? timedParameters(effect, tuning.value.values) : [];
  const name = names.includes(chosen) ? chosen : names.at(0);
  const valueAt = (time: number): number[] =>
    (name === undefined ? undefined : live.value?.viewport.valuesOf(object, current, time)?.get(name)) ?? [];
  // Time may run on past the end, and the curve is not made again for each frame of that.
  const span = Math.ceil(end);
  const { lanes, lines } = useMemo(
    () => curvesOf(Array.from({ length: SAMPLES + 1 }, (_, step) => valueAt((step * span) / SAMPLES))),
    [effect, object, tuning.value, name, span],
  );
  if (name === undefined) return null;
  const marker = (SAMPLES * playhead.value) / span;
  const now = valueAt(playhead.value);
  const shown = lanes.map((lane) => now[lane].toFixed(3)).join(', ');
  return (
    <div class="time-plot">
      <Select label="Plotted parameter" options={names} value={name} onChange={choose} />
      <svg class="plot" role="img" viewBox={`0 -0.1 ${SAMPLES} 1.2`} preserveAspectRatio="none">
        <title>{`${name} = ${shown}`}</title>
        {lines.map((points, at) => (
          <polyline key={at} points={points} />
        ))}
        <line x1={marker} x2={marker} y1={-1} y2={2} />
      </svg>
    </div>
  );
}

function curvesOf(samples: number[][]): { lanes: number[]; lines: string[] } {
  const changing = [...samples[0].keys()].filter((lane) => samples.some((each) => each[lane] !== samples[0][lane]));
  const lanes = changing.length > 0 ? changing.slice(0, MOST_LINES) : [...samples[0].keys()].slice(0, 1);
  const lines = lanes.map((lane) => {
    const values = samples.map((each) => each[lane] || 0);
    const [low, high] = rangeOf(values);
    const depthOf = (value: number): number => (high > low ? (high - value) / (high - low) : 0.5);
    return values.map((value, step) => `${step},${Math.min(Math.max(depthOf(value), -1), 2).toFixed(3)}`).join(' ');
  });
  return { lanes, lines };
}

/** Without the far outliers, so that the poles of a tangent do not flatten the rest. */
function rangeOf(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const [least, low, high, most] = [0, 0.1, 0.9, 1].map((share) => sorted[Math.round(share * SAMPLES)]);
  const room = high - low || Infinity;
  return [Math.max(least, low - room), Math.min(most, high + room)];
}
