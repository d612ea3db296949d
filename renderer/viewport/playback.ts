import { computed, signal } from '@preact/signals';
import { followsTime } from '../../core/effects/timing.ts';
import { durationOf, findClip } from '../../core/model/clip.ts';
import { DEFAULT_SETTINGS } from '../../core/recipe/settings.ts';
import { change, modelPath, settings } from '../link/state.ts';
import { shownEffects, shownModel } from './live-state.ts';

/** An effect has no length of its own. */
const EFFECT_SECONDS = 20;
/** The slider's last step may fall a little short of the end. */
const END_SHARE = 0.998;

export const isPlaying = signal(false);
/** Seconds. It is no setting, or each frame would be sent to the workspace. */
export const playhead = signal(0);
export const speed = signal(1);
export const loops = signal(true);

export const effectsMove = computed(() =>
  shownEffects.value.some((effect, at) => effect && followsTime(effect, settings.value.tuning.at(at)?.values)),
);

export const duration = computed(() => {
  const clip = findClip(shownModel.value?.clips ?? [], settings.value.clip);
  return clip ? durationOf(clip) : effectsMove.value ? EFFECT_SECONDS : 0;
});

computed(() => settings.value.time).subscribe((time) => (playhead.value = time));
// An effect that moves starts by itself, unless the command line asked for one moment of it.
effectsMove.subscribe((moves) => (isPlaying.value = moves && settings.peek().time === 0));
isPlaying.subscribe((plays) => {
  if (plays && !effectsMove.peek() && playhead.peek() >= END_SHARE * duration.peek()) playhead.value = 0;
});

// A clip and a moment belong to one model. Those of the command line are the first one's.
let lastPath: string | undefined;
modelPath.subscribe((path) => {
  const before = lastPath;
  lastPath = path ?? before;
  if (before === undefined || lastPath === before) return;
  const { clip, time } = DEFAULT_SETTINGS;
  if (settings.peek().clip !== clip || settings.peek().time !== time) change({ clip, time });
});

/** Says whether it is still playing. Without the loop, a clip stops at its end, and an effect runs on. */
export function advancePlayhead(seconds: number): boolean {
  if (!isPlaying.value || duration.value === 0) return false;
  const next = playhead.value + seconds * speed.value;
  const isOver = next > duration.value && !loops.value && !effectsMove.value;
  playhead.value = loops.value ? next % duration.value : isOver ? duration.value : next;
  isPlaying.value = !isOver;
  return !isOver;
}
