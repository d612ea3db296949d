import { Pause, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { durationOf, findClip } from '../../core/model/clip.ts';
import { Button } from '../controls/button.tsx';
import { Slider } from '../controls/slider.tsx';
import { change, settings } from '../link/state.ts';
import { isPlaying, playhead, shownModel } from '../viewport/live-state.ts';

export function Timeline(): JSX.Element | null {
  const clips = shownModel.value?.clips;
  if (!clips) return null;
  const clip = findClip(clips, settings.value.clip);
  const duration = clip ? durationOf(clip) : 0;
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
        disabled={!clip}
        onClick={() => (isPlaying.value = !isPlaying.value)}
      />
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
      <Slider label="Time" min={0} max={duration} step={duration / 1000} value={playhead.value} onChange={scrub} />
      <small>
        {Math.min(playhead.value, duration).toFixed(2)} / {duration.toFixed(2)} s
      </small>
    </div>
  );
}
