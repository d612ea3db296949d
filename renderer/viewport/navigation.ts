import CameraControls from 'camera-controls';
import { Spherical, Vector3 } from 'three';
import type { CameraRig } from './camera-rig.ts';

const RIGHT_BUTTON = 2;
const RADIANS_PER_PIXEL = 0.003;
const KEY_TURN = Math.PI / 12;

/** By place on the keyboard, so that they lie under the hand on any layout: right, up and backwards. */
export const FLY_KEYS: Record<string, [number, number, number]> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
};

/** Mouse and keys on the canvas. Orbit, pan and zoom are the library's; flying is here. */
export class Navigation {
  private readonly held = new Set<string>();
  private isFlying = false;
  private speed = 1;

  /** `wake` asks for a frame. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly rig: CameraRig,
    wake: () => void,
  ) {
    const { controls } = rig;
    controls.connect(canvas);
    controls.mouseButtons.right = CameraControls.ACTION.NONE;
    controls.mouseButtons.middle = CameraControls.ACTION.TRUCK;
    if (rig.isFlat) controls.touches.one = CameraControls.ACTION.TOUCH_TRUCK;
    for (const event of ['control', 'transitionstart'] as const) controls.addEventListener(event, wake);

    const onPointerDown = (event: PointerEvent): void => {
      canvas.focus();
      controls.mouseButtons.left = CameraControls.ACTION[event.shiftKey || rig.isFlat ? 'TRUCK' : 'ROTATE'];
      this.isFlying = event.button === RIGHT_BUTTON && controls.enabled && !rig.isFlat;
      if (this.isFlying) canvas.setPointerCapture(event.pointerId);
    };
    canvas.addEventListener('pointerdown', onPointerDown, { capture: true });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('pointermove', ({ movementX, movementY }) => {
      if (!this.isFlying) return;
      this.turnHead(movementX * RADIANS_PER_PIXEL, movementY * RADIANS_PER_PIXEL);
      wake();
    });
    canvas.addEventListener('keydown', (event) => {
      if (!this.press(event)) return;
      event.preventDefault();
      event.stopPropagation();
      wake();
    });
    canvas.addEventListener('keyup', ({ code }) => this.held.delete(code));
    for (const event of ['pointerup', 'pointercancel', 'blur']) canvas.addEventListener(event, () => this.land());
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.rig.controls.dollySpeed = Math.sqrt(speed);
  }

  /** Flies for `seconds`, at one radius of the model a second. Says whether a key is still held. */
  advance(seconds: number): boolean {
    if (this.held.size === 0) return false;
    const { controls, subject } = this.rig;
    const step = new Vector3();
    for (const code of this.held) step.add(new Vector3(...FLY_KEYS[code]));
    step.applyQuaternion(controls.camera.quaternion).setLength(this.speed * subject.radius * seconds);
    void controls.moveTo(...controls.getTarget(new Vector3()).add(step).toArray());
    return true;
  }

  /** Says whether the key was for the camera. */
  private press({ code, key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const { controls } = this.rig;
    const turn = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
    const zoom = { '+': 0.8, '=': 0.8, '-': 1.25 }[key];
    if (ctrlKey || metaKey || !controls.enabled) return false;
    if (this.isFlying && code in FLY_KEYS) this.held.add(code);
    else if (shiftKey && turn && !this.rig.isFlat) void controls.rotate(turn[0] * KEY_TURN, turn[1] * KEY_TURN, true);
    else if (zoom) void controls.dollyTo(controls.distance * zoom, true);
    else return false;
    return true;
  }

  private turnHead(right: number, down: number): void {
    const { controls } = this.rig;
    const eye = controls.getPosition(new Vector3());
    const { radius, phi, theta } = controls.getSpherical(new Spherical());
    const fromTarget = new Vector3().setFromSpherical(new Spherical(radius, phi - down, theta - right).makeSafe());
    void controls.setLookAt(...eye.toArray(), ...eye.clone().sub(fromTarget).toArray());
  }

  private land(): void {
    this.isFlying = false;
    this.held.clear();
  }
}
