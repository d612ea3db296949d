import CameraControls from 'camera-controls';
import {
  Box3,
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

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

/** The tangent of half the field of view, across the shorter side of the picture. */
export const HALF_VIEW = 0.3;
/** The sky's is wider, or its faces would look blurred. */
const SKY_HALF_VIEW = 0.6;
const BORDER = 1.05;
/** In radii of what is framed. */
export const FRAMED_DISTANCE = BORDER / Math.sin(Math.atan(HALF_VIEW));
/** How far the clip planes stand from the model's centre, in radii: room for the grid, and for moved vertices. */
const CLIP_ROOM = 8;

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

/** Where the user looks from. The orthographic camera follows the perspective one, so switching keeps the view. */
export class CameraRig {
  readonly controls: CameraControls;
  /** In the world: what framing fits, and what the clip planes must hold in this frame. */
  subject = new Sphere(new Vector3(), 1);
  contents = this.subject;
  isOrthographic = false;
  /** It looks at a drawing, which is panned and not orbited. */
  isFlat = false;
  private readonly sky = new PerspectiveCamera();
  readonly skyUnproject = this.sky.projectionMatrixInverse;
  private readonly perspective = new PerspectiveCamera();
  private readonly orthographic = new OrthographicCamera();

  constructor() {
    this.controls = new CameraControls(this.perspective);
    Object.assign(this.controls, { dollyToCursor: true, smoothTime: 0.08, draggingSmoothTime: 0.02 });
  }

  setAspect(aspect: number): void {
    for (const [camera, halfView] of [
      [this.perspective, HALF_VIEW],
      [this.sky, SKY_HALF_VIEW],
    ] as const) {
      camera.aspect = aspect;
      camera.fov = 2 * MathUtils.radToDeg(Math.atan(halfView * Math.max(1, 1 / aspect)));
    }
  }

  frame(isSmooth: boolean): void {
    const { center, radius } = this.subject;
    Object.assign(this.controls, { minDistance: radius / 1000, maxDistance: radius * 1000 });
    void this.controls.moveTo(center.x, center.y, center.z, isSmooth);
    void this.controls.dollyTo(FRAMED_DISTANCE * radius, isSmooth);
  }

  /** Where the camera is heading, with a turn from -180 to 180. */
  get orbit(): Orbit {
    const { theta, phi } = this.controls.getSpherical(new Spherical());
    return [MathUtils.euclideanModulo(MathUtils.radToDeg(theta) + 180, 360) - 180, 90 - MathUtils.radToDeg(phi)];
  }

  lookFrom(place: CameraName | Orbit, isSmooth: boolean): void {
    const [turn, height] = typeof place === 'string' ? ANGLES[place] : place;
    const [azimuth, polar] = [turn, 90 - height].map(MathUtils.degToRad);
    void this.controls.normalizeRotations().rotateTo(azimuth, polar, isSmooth);
    this.frame(isSmooth);
    if (!isSmooth) this.controls.update(0);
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
}
