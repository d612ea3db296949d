import { signal } from '@preact/signals';
import { Vector3 } from 'three';
import { change, workspace } from '../link/state.ts';
import { live } from '../viewport/live-state.ts';
import { pickedObject, tune, tuning } from './tuning.ts';

/** In radii of the model, for each press or repeat of a key. */
const STEP = 0.05;

/** Right, up and forwards. */
type Way = [number, number, number];
const OBJECT_KEYS: Record<string, Way> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};
const CAMERA_KEYS: Record<string, Way> = {
  ArrowUp: [0, 0, 1],
  ArrowDown: [0, 0, -1],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  PageUp: [0, 1, 0],
  PageDown: [0, -1, 0],
};

export const movesObjects = signal(false);

/** Says whether the key was one of this mode's. Forwards is the world axis that the camera most nearly looks along. */
export function moveByKey({ code, shiftKey }: KeyboardEvent): boolean {
  const viewport = live.value?.viewport;
  const way = OBJECT_KEYS[code] ?? CAMERA_KEYS[code];
  if (code === 'Tab') {
    const count = workspace.value?.objects?.length || 1;
    change({ object: (pickedObject.value + (shiftKey ? count - 1 : 1)) % count });
  }
  if (!viewport || !way) return code === 'Tab';

  const { controls } = viewport.modelRig;
  const quarterTurns = Math.round(controls.azimuthAngle / (Math.PI / 2) - 1e-6);
  const step = new Vector3(way[0], way[1], -way[2])
    .applyAxisAngle(new Vector3(0, 1, 0), (quarterTurns * Math.PI) / 2)
    .round();
  if (code in CAMERA_KEYS)
    void controls.moveTo(...controls.getTarget(new Vector3()).addScaledVector(step, STEP).toArray(), true);
  else
    tune({
      position: new Vector3(...(tuning.value.position ?? [])).addScaledVector(step, STEP * viewport.radius).toArray(),
    });
  return true;
}
