import { DirectionalLight, Vector3, type OrthographicCamera, type Sphere } from 'three';
import { typedToLinear } from '../../core/model/colour.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/recipe/settings.ts';
import { towardsLight } from '../../runtime/ship/look.ts';
import { CASTER_LAYER } from './casters.ts';

const SHADOW_MAP_SIDE = 2048;

/** Makes a camera see the casters in the cube around a sphere, from one side. */
export function aimAtCasters(camera: OrthographicCamera, { center, radius }: Sphere, from: Vector3): void {
  Object.assign(camera, { left: -radius, right: radius, bottom: -radius, top: radius, near: 0, far: 2 * radius });
  camera.position.copy(center).addScaledVector(from, radius);
  camera.lookAt(center);
  camera.layers.set(CASTER_LAYER);
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}

/** The light of the settings, for three.js's own materials, and the shadow map of all. */
export class Sun extends DirectionalLight {
  /** Towards it. */
  readonly direction = new Vector3();

  constructor() {
    // three.js divides by pi, and a white matt surface that faces the sun is to show its colour.
    super(undefined, Math.PI);
    this.shadow.mapSize.setScalar(SHADOW_MAP_SIDE);
    this.shadow.autoUpdate = false;
    this.configure(DEFAULT_SETTINGS);
  }

  configure(settings: Settings): void {
    this.color.fromArray(typedToLinear(settings.lightColor));
    if (this.direction.equals(towardsLight(settings))) return;
    this.position.addVectors(this.target.position, this.direction.copy(towardsLight(settings)));
  }

  /** Has the next frame draw the shadow map anew. It is fitted to the scene and not to the camera, so it holds still. */
  shineOn(sphere: Sphere): void {
    aimAtCasters(this.shadow.camera, sphere, this.direction);
    this.position.copy(this.shadow.camera.position);
    this.target.position.copy(sphere.center);
    this.target.updateMatrixWorld();
    this.shadow.needsUpdate = true;
  }
}
