import type { GLTF } from '@gltf-transform/core';
import type { Camera, Extras, Light, MeshDetails, NodeDetails } from '../../model/details.ts';
import type { Rgb } from '../../model/material.ts';
import { soundExtras } from '../../model/sound-details.ts';
import { entryOf } from './check-gltf.ts';
import { LIGHTS, VISIBILITY } from './extensions.ts';

export interface StoredLight {
  name?: string;
  type: Light['type'];
  color?: Rgb;
  intensity?: number;
  range?: number;
  spot?: { innerConeAngle?: number; outerConeAngle?: number };
}

interface NodeExtensions {
  [LIGHTS]?: { light: number };
  [VISIBILITY]?: { visible?: boolean };
}

export const lightsOf = ({ extensions }: GLTF.IGLTF): StoredLight[] =>
  (extensions?.[LIGHTS] as { lights?: StoredLight[] } | undefined)?.lights ?? [];

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** glTF allows any value there, and an engine reads only an object. */
export function extrasOf({ extras }: { extras?: unknown }): Extras | undefined {
  return isObject(extras) ? soundExtras(extras) : undefined;
}

export const isHidden = ({ extensions }: GLTF.INode): boolean =>
  (extensions as NodeExtensions | undefined)?.[VISIBILITY]?.visible === false;

export function nodeDetailsOf(node: GLTF.INode, json: GLTF.IGLTF): NodeDetails {
  const { [LIGHTS]: lit } = (node.extensions ?? {}) as NodeExtensions;
  return {
    extras: extrasOf(node),
    camera: node.camera === undefined ? undefined : cameraOf(entryOf(json.cameras, node.camera, 'camera')),
    light: lit && lightOf(entryOf(lightsOf(json), lit.light, 'light')),
    isHidden: isHidden(node) || undefined,
  };
}

export function meshDetailsOf(mesh: GLTF.IMesh): MeshDetails {
  const { targetNames, ...extras } = extrasOf(mesh) ?? {};
  return {
    name: mesh.name ? String(mesh.name) : undefined,
    extras: extrasOf({ extras }),
    morphNames: Array.isArray(targetNames) ? targetNames.map(String) : undefined,
  };
}

function cameraOf({ name, type, perspective, orthographic }: GLTF.ICamera): Camera | undefined {
  if (orthographic && !(type === 'perspective' && perspective)) {
    const { xmag, ymag, znear, zfar } = orthographic;
    return { name, type: 'orthographic', halfWidth: xmag, halfHeight: ymag, near: znear, far: zfar };
  }
  if (!perspective) return undefined;
  const { yfov, aspectRatio, znear, zfar } = perspective;
  return { name, type: 'perspective', verticalAngle: yfov, aspect: aspectRatio, near: znear, far: zfar };
}

function lightOf({ name, type, color = [1, 1, 1], intensity = 1, range, spot }: StoredLight): Light {
  const cone: Light['cone'] = spot && [spot.innerConeAngle ?? 0, spot.outerConeAngle ?? Math.PI / 4];
  return { name, type, colour: color, intensity, range, cone };
}
