import type { Camera, Extras, Light, MeshDetails, NodeDetails } from './details.ts';
import type { Rgb } from './material.ts';

// Details come from files, so nothing in them is trusted: these give what glTF allows, and leave out what is empty.

/** A number that a float holds, and that is over `least`. */
const over = (least: number, value: unknown): number | undefined =>
  typeof value === 'number' && Math.fround(value) > Math.fround(least) && Math.fround(value) < Infinity
    ? value
    : undefined;

const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

export function soundExtras(extras: unknown): Extras | undefined {
  return extras && typeof extras === 'object' && Object.keys(extras).length > 0 ? (extras as Extras) : undefined;
}

export function soundNodeDetails({ extras, camera, light, isHidden }: NodeDetails): NodeDetails {
  const details: NodeDetails = {};
  if (soundExtras(extras)) details.extras = extras;
  if (camera) details.camera = soundCamera(camera);
  if (light) details.light = soundLight(light);
  if (isHidden) details.isHidden = true;
  return details;
}

/** With a name for each of `morphCount` targets, if any has one. */
export function soundMeshDetails({ name, extras, morphNames }: MeshDetails, morphCount = 0): MeshDetails | undefined {
  const names = Array.from({ length: morphNames ? morphCount : 0 }, (_, at) => morphNames?.[at] ?? '');
  const details = {
    name: textOf(name),
    extras: soundExtras(extras),
    morphNames: names.some(Boolean) ? names : undefined,
  };
  return Object.values(details).some(Boolean) ? details : undefined;
}

function soundCamera(camera: Camera): Camera {
  const name = textOf(camera.name);
  if (camera.type === 'orthographic') {
    const near = over(0, camera.near) ?? 0;
    const halfHeight = over(0, camera.halfHeight) ?? 1;
    const halfWidth = over(0, camera.halfWidth) ?? halfHeight;
    return { name, type: camera.type, near, far: over(near, camera.far), halfWidth, halfHeight };
  }
  const near = over(0, camera.near) ?? 0.01;
  const verticalAngle = Math.min(over(0, camera.verticalAngle) ?? Math.PI / 4, 0.999 * Math.PI);
  return {
    name,
    type: 'perspective',
    near,
    far: over(near, camera.far),
    verticalAngle,
    aspect: over(0, camera.aspect),
  };
}

function soundLight(light: Light): Light {
  const type = light.type === 'spot' || light.type === 'directional' ? light.type : 'point';
  const colour = [0, 1, 2].map((at) => (Array.isArray(light.colour) ? (over(0, light.colour[at]) ?? 0) : 1));
  const peak = Math.max(1, ...colour);
  const outer = Math.min(over(0, light.cone?.[1]) ?? Math.PI / 4, Math.PI / 2);
  return {
    name: textOf(light.name),
    type,
    colour: colour.map((value) => value / peak) as Rgb,
    intensity: over(0, peak * (over(0, light.intensity) ?? 0)) ?? 0,
    range: type === 'directional' ? undefined : over(0, light.range),
    cone: type === 'spot' ? [Math.min(over(0, light.cone?.[0]) ?? 0, 0.9999 * outer), outer] : undefined,
  };
}
