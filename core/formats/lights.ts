import type { Light } from '../model/details.ts';

// A reader may give any colour, strength or range: `soundNodeDetails` brings them into glTF's bounds.

const LUMENS_A_WATT = 683;

/** What one of Blender's units of strength is in candela or lux, as its glTF exporter has it. */
export const blenderLightUnit = (type: Light['type']): number =>
  type === 'directional' ? LUMENS_A_WATT : LUMENS_A_WATT / (4 * Math.PI);

/** From the whole widths, in degrees, of a spot's full light and of all its light. */
export function coneOf(inner: number, outer: number): NonNullable<Light['cone']> {
  const end = ((outer > 0 ? Math.min(Math.max(outer, 0.01), 180) : 90) * Math.PI) / 360;
  return [inner > 0 ? Math.min((inner * Math.PI) / 360, 0.999 * end) : 0, end];
}
