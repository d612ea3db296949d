import type { GLTF } from '@gltf-transform/core';
import type { Camera, Light } from '../../../model/details.ts';
import type { SceneNode } from '../../../model/model.ts';
import { VISIBILITY } from '../extensions.ts';
import { append } from './buffer.ts';
import type { Output } from './output.ts';

/** For an orthographic camera, which glTF does not let see for ever. */
const VERY_FAR = 1e6;

/** Gives a node of the GLB the custom properties, camera, light and visibility of the model's. */
export function addDetails(output: Output, node: GLTF.INode, { extras, camera, light, isHidden }: SceneNode): void {
  node.extras = extras;
  if (camera) node.camera = append(output.lists.cameras, cameraOf(camera));
  if (light) output.extend(node, 'KHR_lights_punctual', { light: append(output.lights, lightOf(light)) });
  if (isHidden) output.extend(node, VISIBILITY, { visible: false });
}

function cameraOf(camera: Camera): GLTF.ICamera {
  const { name, type, near: znear, far: zfar } = camera;
  if (type === 'perspective')
    return { name, type, perspective: { yfov: camera.verticalAngle, aspectRatio: camera.aspect, znear, zfar } };
  const { halfWidth: xmag, halfHeight: ymag } = camera;
  return { name, type, orthographic: { xmag, ymag, znear, zfar: zfar ?? 2 * znear + VERY_FAR } };
}

function lightOf({ name, type, colour, intensity, range, cone }: Light): object {
  const spot = type === 'spot' ? { innerConeAngle: cone?.[0], outerConeAngle: cone?.[1] } : undefined;
  return { name, type, color: colour, intensity, range, spot };
}
