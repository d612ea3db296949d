import { MathUtils, Vector3, type IUniform } from 'three';
import { typedToLinear } from '../../core/settings/colour.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings/settings.ts';
import { VIEWS } from '../../core/settings/view-settings.ts';

function valuesOf(settings: Settings): Record<string, unknown> {
  const [polar, azimuth] = [90 - settings.lightAltitude, settings.lightDirection].map(MathUtils.degToRad);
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
    toLight: new Vector3().setFromSphericalCoords(1, polar, azimuth),
    alphaMask: settings.alphaMask,
    bakedStrength: settings.strength,
  };
}

/** The settings as uniforms. Every material holds these same objects, so a slider updates them all at once. */
export class Look {
  readonly uniforms: Record<string, IUniform> = {};

  constructor() {
    this.set(DEFAULT_SETTINGS);
  }

  set(settings: Settings): void {
    for (const [name, value] of Object.entries(valuesOf(settings))) (this.uniforms[name] ??= { value }).value = value;
  }
}
