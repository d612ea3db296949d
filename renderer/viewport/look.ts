import { MathUtils, Vector3, type IUniform } from 'three';
import { SLOTS } from '../../core/model/material.ts';
import { typedToLinear } from '../../core/settings/colour.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings/settings.ts';
import { TONE_MAPPINGS, VIEWS } from '../../core/settings/view-settings.ts';

const numbered = (prefix: string, names: readonly string[]): [string, number][] =>
  names.map((name, index) => [`${prefix}${name.toUpperCase()}`, index]);

/** The names by which shaders know slots, views and tone curves. */
export const DEFINES = Object.fromEntries([
  ['SLOT_COUNT', SLOTS.length],
  ...numbered('', SLOTS),
  ...numbered('VIEW_', VIEWS),
  ...numbered('TONE_', TONE_MAPPINGS),
]) as Record<string, number>;

export function towardsLight({ lightAltitude, lightDirection }: Settings): Vector3 {
  const [polar, azimuth] = [90 - lightAltitude, lightDirection].map(MathUtils.degToRad);
  return new Vector3().setFromSphericalCoords(1, polar, azimuth);
}

function valuesOf(settings: Settings): Record<string, unknown> {
  return {
    view: VIEWS.indexOf(settings.view),
    primary: typedToLinear(settings.primary),
    secondary: typedToLinear(settings.secondary),
    dirt: settings.dirt,
    dirtColour: typedToLinear(settings.dirtColor),
    lightColour: typedToLinear(settings.lightColor),
    ambientColour: typedToLinear(settings.ambientColor),
    specularColour: typedToLinear(settings.specularColor),
    specularPower: settings.specularPower,
    toLight: towardsLight(settings),
    alphaMask: settings.alphaMask,
    greenSign: settings.flipGreen ? -1 : 1,
    toneMappingExposure: 2 ** settings.exposure,
    toneCurve: TONE_MAPPINGS.indexOf(settings.toneMapping),
    bakedStrength: settings.strength,
  };
}

/** The uniforms that belong to no one material. All hold these same objects, so a slider updates them at once. */
export class Look {
  readonly uniforms: Record<string, IUniform> = {};

  constructor() {
    this.configure(DEFAULT_SETTINGS);
    this.set({ probedSlot: -1 });
  }

  configure(settings: Settings): void {
    this.set(valuesOf(settings));
  }

  set(values: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(values)) (this.uniforms[name] ??= { value }).value = value;
  }
}
