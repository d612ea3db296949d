import CameraControls from 'camera-controls';
import {
  Box3,
  Euler,
  MathUtils,
  Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  Quaternion,
  Raycaster,
  Sphere,
  Spherical,
  Vector2,
  Vector3,
  Vector4,
  type Camera,
} from 'three';
import type { Orbit } from '../../core/recipe/kinds.ts';
import type { CameraName } from '../../core/recipe/view-settings.ts';
import { eyeFor, type Outline } from './outline.ts';

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

/** The tangent of half the field of view, across the shorter side of the picture. */
export const HALF_VIEW = 0.3;
/** The sky's is wider, or its faces would look blurred. */
const SKY_HALF_VIEW = 0.6;
const BORDER = 1.05;
/** In radii: from here a whole sphere is in view. An orthographic camera is framed so. */
export const FRAMED_DISTANCE = BORDER / Math.sin(Math.atan(HALF_VIEW));
/** How far the clip planes stand from the model's centre, in radii: room for the grid, and for moved vertices. */
export const CLIP_ROOM = 8;
/** Between so many sides of a turntable, an outline grows by far less than its border. */
const MOST_FITTED_SIDES = 24;

const ANGLES: Record<CameraName, Orbit> = {
  front: [0, 0],
  back: [180, 0],
  left: [-90, 0],
  right: [90, 0],
  top: [0, 90],
  bottom: [0, -90],
  iso: [45, MathUtils.radToDeg(Math.atan(Math.SQRT1_2))],
};

/** The part of a larger picture that is drawn now, in pixels from its top left. */
export type Tile = [fullWidth: number, fullHeight: number, x: number, y: number, width: number, height: number];

/**
 * Where the user looks from. The orthographic camera follows the perspective one, so switching keeps the view. A camera
 * that is framed, and has not been moved since, stays framed when the picture's shape or the projection changes.
 */
export class CameraRig {
  readonly controls: CameraControls;
  /** In the world: what framing fits, and what the clip planes must hold in this frame. */
  subject = new Sphere(new Vector3(), 1);
  contents = this.subject;
  /** What framing fits in perspective. Without one, that is the sphere too. */
  outline: Outline = [];
  /** How far off framing last stood, in radii of the subject. */
  framedRadii = FRAMED_DISTANCE;
  /** It looks at a drawing, which is panned and not orbited. */
  isFlat = false;
  isOrthographic = false;
  private readonly sky = new PerspectiveCamera();
  readonly skyUnproject = this.sky.projectionMatrixInverse;
  private readonly perspective = new PerspectiveCamera();
  private readonly orthographic = new OrthographicCamera();
  /** Where framing last put the camera and its target. */
  private framedAt?: Vector3[];

  constructor() {
    this.controls = new CameraControls(this.perspective);
    Object.assign(this.controls, { dollyToCursor: true, smoothTime: 0.08, draggingSmoothTime: 0.02 });
  }

  get aspect(): number {
    return this.perspective.aspect;
  }

  /** Where the camera and its target will come to rest. */
  get heading(): Vector3[] {
    return [this.controls.getPosition(new Vector3()), this.controls.getTarget(new Vector3())];
  }

  get isFramed(): boolean {
    return this.heading.every((point, at) => this.framedAt?.[at].equals(point));
  }

  setAspect(aspect: number): void {
    const isAnother = aspect !== this.perspective.aspect;
    for (const [camera, halfView] of [
      [this.perspective, HALF_VIEW],
      [this.sky, SKY_HALF_VIEW],
    ] as const) {
      camera.aspect = aspect;
      camera.fov = 2 * MathUtils.radToDeg(Math.atan(halfView * Math.max(1, 1 / aspect)));
    }
    if (isAnother && this.isFramed) this.frame(false);
  }

  setOrthographic(isOn: boolean): void {
    if (isOn === this.isOrthographic) return;
    this.isOrthographic = isOn;
    if (this.isFramed) this.frame(false);
  }

  frame(isSmooth: boolean): void {
    this.standAt(this.eyeFor([this.orbit]), isSmooth);
    this.framedAt = this.heading;
  }

  /** Takes the camera once round, a step each time that it is asked, at one distance that suits every step. */
  *goRound(steps: number): Generator<undefined, undefined> {
    const [turn, height] = this.orbit;
    const orbitsOf = (count: number): Orbit[] =>
      Array.from({ length: count }, (_, step) => [turn + (360 * step) / count, height]);
    const eye = this.eyeFor(orbitsOf(Math.min(steps, MOST_FITTED_SIDES)));
    this.framedAt = undefined;
    for (const orbit of orbitsOf(steps)) {
      this.turnTo(orbit, false);
      this.standAt(eye, false);
      yield;
    }
  }

  /** Where the camera is heading, with a turn from -180 to 180. */
  get orbit(): Orbit {
    const { theta, phi } = this.controls.getSpherical(new Spherical());
    return [MathUtils.euclideanModulo(MathUtils.radToDeg(theta) + 180, 360) - 180, 90 - MathUtils.radToDeg(phi)];
  }

  lookFrom(place: CameraName | Orbit, isSmooth: boolean): void {
    this.turnTo(typeof place === 'string' ? ANGLES[place] : place, isSmooth);
    this.frame(isSmooth);
  }

  /** The camera for the next frame, with its clip planes drawn in around the model. */
  camera(tile?: Tile): Camera {
    const { perspective, orthographic, sky, controls } = this;
    const subject = this.subject.clone().union(this.contents);
    for (const camera of [perspective, orthographic, sky]) {
      if (tile) camera.setViewOffset(...tile);
      else camera.clearViewOffset();
    }
    const depth = perspective.getWorldDirection(new Vector3()).dot(subject.center.clone().sub(perspective.position));
    const [near, far] = [depth - CLIP_ROOM * subject.radius, depth + CLIP_ROOM * subject.radius];
    const outside = subject.distanceToPoint(perspective.position);
    perspective.near = Math.max(near, outside / 20, Math.min(controls.distance, subject.radius) / 200);
    perspective.far = Math.max(far, 2 * perspective.near);
    perspective.updateProjectionMatrix();
    if (!this.isOrthographic) return perspective;

    const top = controls.distance * Math.tan(MathUtils.degToRad(perspective.fov / 2));
    const right = top * perspective.aspect;
    Object.assign(orthographic, { top, bottom: -top, right, left: -right, near, far }).updateProjectionMatrix();
    orthographic.position.copy(perspective.position);
    orthographic.quaternion.copy(perspective.quaternion);
    return orthographic;
  }

  /** From the subject's centre, along the camera's own axes. */
  private eyeFor(orbits: Orbit[]): Vector3 {
    const { outline, subject } = this;
    const { aspect } = this.perspective;
    if (this.isOrthographic || outline.every(({ clouds }) => clouds.length === 0))
      return new Vector3(0, 0, FRAMED_DISTANCE * subject.radius);
    const slopeUp = HALF_VIEW * Math.max(1, 1 / aspect);
    return eyeFor(outline, subject, orbits.map(turnOf), [aspect * slopeUp, slopeUp]);
  }

  private turnTo([turn, height]: Orbit, isSmooth: boolean): void {
    const [azimuth, polar] = [turn, 90 - height].map(MathUtils.degToRad);
    void this.controls.normalizeRotations().rotateTo(azimuth, polar, isSmooth);
  }

  /** The target is as deep as the subject's centre, so that orbiting turns the model about its middle. */
  private standAt({ x, y, z }: Vector3, isSmooth: boolean): void {
    const { controls, subject } = this;
    const target = new Vector3(x, y, 0).applyQuaternion(turnOf(this.orbit)).add(subject.center);
    Object.assign(controls, { minDistance: subject.radius / 1000, maxDistance: Math.max(subject.radius * 1000, z) });
    void controls.moveTo(...target.toArray(), isSmooth);
    void controls.dollyTo(z, isSmooth);
    this.framedRadii = z / subject.radius;
    if (isSmooth) return;
    controls.stop();
    controls.update(0);
  }
}

function turnOf([turn, height]: Orbit): Quaternion {
  return new Quaternion().setFromEuler(new Euler(MathUtils.degToRad(-height), MathUtils.degToRad(turn), 0, 'YXZ'));
}
