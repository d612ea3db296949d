import { Vector3, type Matrix4, type Sphere } from 'three';
import type { Rgb } from '../../core/model/material.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import type { EffectInputs } from '../../runtime/effects/effect-material.ts';
import { towardsLight } from '../../runtime/ship/look.ts';

const LIGHT_DISTANCE_IN_RADII = 4;

/** `space` takes the model's units to the world's, and the camera was framed from `framedRadii` away. */
export type Framing = { space: Matrix4; framedRadii: number };

const inEveryLane = (value: number): number[] => [value, value, value, value];
const colourOf = (typed: Rgb): number[] => [...typed.map((channel) => channel / 255), 1];

export const positionOf = (object: number, { tuning }: Settings): Vector3 =>
  new Vector3(...(tuning.at(object)?.position ?? []));

/** What the effect of an object is told, in the model's own units. */
export function effectInputsFor(
  object: number,
  { center, radius }: Sphere,
  settings: Settings,
  { space, framedRadii }: Framing,
): EffectInputs {
  const toLight = towardsLight(settings);
  const centre = positionOf(object, settings).add(center);
  const scene = {
    radius: inEveryLane(radius),
    nearSide: inEveryLane((framedRadii - 1) * radius),
    farSide: inEveryLane((framedRadii + 1) * radius),
    toLight: [...toLight, 0],
    lightPosition: [...centre.addScaledVector(toLight, LIGHT_DISTANCE_IN_RADII * radius), 1],
    lightColour: colourOf(settings.lightColor),
    ambientColour: colourOf(settings.ambientColor),
    specularColour: colourOf(settings.specularColor),
    primaryColour: colourOf(settings.primary),
    secondaryColour: colourOf(settings.secondary),
  };
  return { scene, time: settings.time, values: settings.tuning.at(object)?.values, space };
}
