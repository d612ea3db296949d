import { Pause, Play, Repeat } from 'lucide-preact';
import type { JSX } from 'preact';
import { findClip, spellClipNumber } from '../../core/model/clip.ts';
import { Button, Toggle } from '../controls/button.tsx';
import { Select } from '../controls/select.tsx';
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
  const runs = isPlaying.value && duration.value > 0;
  const pick = (choice: string): void => {
    playhead.value = 0;
    change({ clip: choice === 'none' ? choice : spellClipNumber(clips ?? [], choice) });
  };
  const scrub = (time: number): void => {
    isPlaying.value = false;
    playhead.value = time;
  };
  return (
    <div class="timeline" role="group" aria-label="Animation">
      <Button
        label={runs ? 'Pause' : 'Play'}
        icon={runs ? Pause : Play}
        look="bare"
        whyNot={duration.value > 0 ? undefined : 'There is nothing to play.'}
        onClick={() => (isPlaying.value = !isPlaying.value)}
      />
      {clips && (
        <Select
          label="Clip"
          options={[...clips.map((_, number) => String(number)), 'none']}
          value={clip ? String(clips.indexOf(clip)) : 'none'}
          textOf={(choice) => (choice === 'none' ? 'At rest' : clips[Number(choice)].name || `Clip ${choice}`)}
          onChange={pick}
        />
      )}
      <Slider label="Time" min={0} max={end} step={end / 1000} value={playhead.value} onChange={scrub} />
      <small>{playhead.value.toFixed(2)} s</small>
      <Select
        label="Speed"
        options={SPEEDS}
        value={speed.value}
        textOf={(factor) => `${factor}×`}
        onChange={(factor) => (speed.value = factor)}
      />
      <Toggle label="Loop" icon={Repeat} state={loops} />
      <TimePlot end={end} />
    </div>
  );
}
