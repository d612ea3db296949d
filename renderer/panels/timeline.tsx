import { Pause, Play, Repeat } from 'lucide-preact';
import type { JSX } from 'preact';
import { findClip } from '../../core/model/clip.ts';
import { Button } from '../controls/button.tsx';
import { Slider } from '../controls/slider.tsx';
import { change, settings } from '../link/state.ts';
import { shownModel } from '../viewport/live-state.ts';
import { duration, effectsMove, isPlaying, loops, playhead, speed } from '../viewport/playback.ts';
import { TimePlot } from './time-plot.tsx';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export function Timeline(): JSX.Element | null {
  const clips = shownModel.value?.clips;
  if (!clips && !effectsMove.value) return null;
  const clip = findClip(clips ?? [], settings.value.clip);
  const end = Math.max(duration.value, playhead.value);
  const pick = (choice: string): void => {
    playhead.value = 0;
    change({ clip: choice });
  };
  const scrub = (time: number): void => void ([isPlaying.value, playhead.value] = [false, time]);
  return (
    <div class="timeline" role="group" aria-label="Animation">
      <Button
        label={isPlaying.value ? 'Pause' : 'Play'}
        icon={isPlaying.value ? Pause : Play}
        look="bare"
        disabled={duration.value === 0}
        onClick={() => (isPlaying.value = !isPlaying.value)}
      />
      {clips && (
        <select
          aria-label="Clip"
          value={clip ? clips.indexOf(clip) : 'none'}
          onChange={({ currentTarget }) => pick(currentTarget.value)}
        >
          {clips.map(({ name }, number) => (
            <option key={number} value={number}>
              {name || `Clip ${number}`}
            </option>
          ))}
          <option value="none">At rest</option>
        </select>
      )}
      <Slider label="Time" min={0} max={end} step={end / 1000} value={playhead.value} onChange={scrub} />
      <small>{playhead.value.toFixed(2)} s</small>
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={({ currentTarget }) => (speed.value = Number(currentTarget.value))}
      >
        {SPEEDS.map((factor) => (
          <option key={factor} value={factor}>
            {factor}×
          </option>
        ))}
      </select>
      <Button
        label="Loop"
        icon={Repeat}
        look="bare"
        aria-pressed={loops.value}
        onClick={() => (loops.value = !loops.value)}
      />
      <TimePlot end={end} />
    </div>
  );
}
