import { signal } from '@preact/signals';
import { Vector3 } from 'three';
import { change, workspace } from '../link/state.ts';
import { live } from '../viewport/live-state.ts';
import { FLY_KEYS } from '../viewport/navigation.ts';
import { pickedObject, tune, tuning } from './tuning.ts';

/** In radii of the model, for each press or repeat of a key. */
const STEP = 0.05;

/** Right, up and backwards. */
type Way = [number, number, number];
const CAMERA_KEYS: Record<string, Way> = {
  ArrowUp: [0, 0, -1],
  ArrowDown: [0, 0, 1],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  PageUp: [0, 1, 0],
  PageDown: [0, -1, 0],
};

export const movesObjects = signal(false);

/** Says whether the key was one of this mode's. */
export function moveByKey({ code, shiftKey }: KeyboardEvent): boolean {
  const viewport = live.value?.viewport;
  if (!viewport) return false;
  const { controls } = viewport.modelRig;
  if (code === 'Escape') {
    movesObjects.value = false;
  } else if (code === 'Tab') {
    const count = workspace.value?.objects?.length || 1;
    change({ object: (pickedObject.value + (shiftKey ? count - 1 : 1)) % count });
  } else if (code in CAMERA_KEYS) {
    const target = controls.getTarget(new Vector3()).add(stepOf(CAMERA_KEYS[code], controls.azimuthAngle));
    void controls.moveTo(...target.toArray(), true);
  } else if (code in FLY_KEYS) {
    const step = stepOf(FLY_KEYS[code], controls.azimuthAngle).multiplyScalar(viewport.radiusOf(0));
    tune({ position: step.add(new Vector3(...(tuning.value.position ?? []))).toArray() });
  } else {
    return false;
  }
  return true;
}

/** Forwards is the world axis that the camera most nearly looks along. */
function stepOf(way: Way, azimuth: number): Vector3 {
  const quarterTurns = Math.round(azimuth / (Math.PI / 2) - 1e-6);
  return new Vector3(...way)
    .applyAxisAngle(new Vector3(0, 1, 0), (quarterTurns * Math.PI) / 2)
    .round()
    .multiplyScalar(STEP);
}
