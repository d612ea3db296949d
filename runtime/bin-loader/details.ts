import {
  Color,
  DirectionalLight,
  MathUtils,
  OrthographicCamera,
  PerspectiveCamera,
  PointLight,
  SpotLight,
  type Object3D,
} from 'three';
import type { Camera, Light } from '../../core/model/details.ts';

/** three.js has no camera that sees for ever. */
const VERY_FAR = 2e6;

export function createCamera(camera: Camera): Object3D {
  const { near, far = VERY_FAR } = camera;
  if (camera.type === 'perspective')
    return new PerspectiveCamera(MathUtils.radToDeg(camera.verticalAngle), camera.aspect, near, far);
  const { halfWidth, halfHeight } = camera;
  return new OrthographicCamera(-halfWidth, halfWidth, halfHeight, -halfHeight, near, far);
}

export function createLight({ type, colour, intensity, range, cone = [0, Math.PI / 4] }: Light): Object3D {
  const tint = new Color().fromArray(colour);
  if (type === 'point') return new PointLight(tint, intensity, range);
  const [inner, outer] = cone;
  const light =
    type === 'spot'
      ? new SpotLight(tint, intensity, range, outer, 1 - inner / outer)
      : new DirectionalLight(tint, intensity);
  light.position.set(0, 0, 0);
  light.target.position.set(0, 0, -1);
  return light.add(light.target);
}
