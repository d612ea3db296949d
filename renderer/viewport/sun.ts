import { DirectionalLight } from 'three';
import { typedToLinear } from '../../core/model/colour.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/recipe/settings.ts';
import { towardsLight } from '../../runtime/ship/look.ts';

/** The light of the settings, for three.js's own materials. */
export class Sun extends DirectionalLight {
  constructor() {
    // three.js divides by pi, and a white matt surface that faces the sun is to show its colour.
    super(undefined, Math.PI);
    this.configure(DEFAULT_SETTINGS);
  }

  configure(settings: Settings): void {
    this.color.fromArray(typedToLinear(settings.lightColor));
    this.position.copy(towardsLight(settings));
  }
}
