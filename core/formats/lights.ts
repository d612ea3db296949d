import type { Light } from '../model/details.ts';
import type { Rgb } from '../model/material.ts';

const LUMENS_A_WATT = 683;

/** What one of Blender's units of strength is in candela or lux, as its glTF exporter has it. */
export const blenderLightUnit = (type: Light['type']): number =>
  type === 'directional' ? LUMENS_A_WATT : LUMENS_A_WATT / (4 * Math.PI);

/** From a linear colour, which may go over 1, and what multiplies it. A GLB has no light that darkens. */
export function brightnessOf(colour: number[], strength: number): Pick<Light, 'colour' | 'intensity'> {
  const positive = colour.map((value) => (value > 0 && value < Infinity ? value : 0));
  const peak = Math.max(1, ...positive);
  const intensity = peak * strength;
  return {
    colour: positive.map((value) => value / peak) as Rgb,
    intensity: intensity > 0 && Number.isFinite(Math.fround(intensity)) ? intensity : 0,
  };
}

/** From the whole widths, in degrees, of a spot's full light and of all its light. */
export function coneOf(inner: number, outer: number): NonNullable<Light['cone']> {
  const end = ((outer > 0 ? Math.min(Math.max(outer, 0.01), 180) : 90) * Math.PI) / 360;
  return [inner > 0 ? Math.min((inner * Math.PI) / 360, 0.999 * end) : 0, end];
}
