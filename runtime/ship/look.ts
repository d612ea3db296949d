import {
  LinearSRGBColorSpace,
  MathUtils,
  Matrix3,
  Matrix4,
  NoBlending,
  NormalBlending,
  Vector3,
  Vector4,
  type IUniform,
  type Material,
  type ShaderMaterial,
  type WebGLRenderer,
} from 'three';
import { BASE_SLOTS } from '../../core/model/material.ts';
import { typedToLinear } from '../../core/model/colour.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../core/recipe/settings.ts';
import { VIEWS } from '../../core/recipe/view-settings.ts';
import { createPalette, fillPalette, uniformsOf } from '../materials/livery.ts';

const numbered = (prefix: string, names: readonly string[]): [string, number][] =>
  names.map((name, index) => [`${prefix}${name.toUpperCase()}`, index]);

/** The names by which shaders know slots and views. */
const DEFINES = Object.fromEntries([
  ['SLOT_COUNT', BASE_SLOTS.length],
  ...numbered('', BASE_SLOTS),
  ...numbered('VIEW_', VIEWS),
]) as Record<string, number>;

const TONE_CURVES: Record<Settings['toneMapping'], string> = {
  off: 'LinearToneMapping',
  neutral: 'NeutralToneMapping',
  aces: 'ACESFilmicToneMapping',
  agx: 'AgXToneMapping',
};

/** What is compiled in, because a software GPU runs both sides of every branch. three.js leaves out what is `false`. */
interface Switches {
  INSPECTED?: boolean;
  PROBED?: boolean;
  SHADOWED?: boolean;
  TONE_CURVE?: string;
  FILE_LIGHTS?: number | false;
}

export const isLit = ({ view }: Settings): boolean => view === 'final' || view === 'optimized';

/** three.js is drawing what glass will refract. No other target says that it holds linear light. */
export const isBehindGlass = (renderer: WebGLRenderer): boolean =>
  renderer.getRenderTarget()?.texture.colorSpace === LinearSRGBColorSpace;

export function towardsLight({ lightAltitude, lightDirection }: Settings): Vector3 {
  const [polar, azimuth] = [90 - lightAltitude, lightDirection].map(MathUtils.degToRad);
  return new Vector3().setFromSphericalCoords(1, polar, azimuth);
}

function valuesOf(settings: Settings): Record<string, unknown> {
  return {
    view: VIEWS.indexOf(settings.view),
    lightColour: typedToLinear(settings.lightColor),
    ambientColour: typedToLinear(settings.ambientColor),
    specularColour: typedToLinear(settings.specularColor),
    specularPower: settings.specularPower,
    toLight: towardsLight(settings),
    worldToSky: new Matrix3().setFromMatrix4(new Matrix4().makeRotationY(-MathUtils.degToRad(settings.skyRotation))),
    alphaMask: settings.alphaMask,
    greenSign: settings.flipGreen ? -1 : 1,
    toneMappingExposure: 2 ** settings.exposure,
    bakedStrength: settings.strength,
  };
}

/** The uniforms that belong to no one material. All hold these same objects, so a slider updates them at once. */
export class Look {
  private readonly palette = createPalette();
  readonly uniforms: Record<string, IUniform> = uniformsOf(this.palette);
  private readonly viewport = new Vector4();
  private switches: Switches = { PROBED: false };

  constructor() {
    this.configure(DEFAULT_SETTINGS);
    this.set({ probedSlot: 0, viewportHeight: 1, isBehindGlass: false, nearestLightSquared: 1 });
  }

  /** Otherwise the picture is of one channel, or the probe's, which only the ship shader can draw. */
  get isLit(): boolean {
    return !this.switches.INSPECTED && !this.switches.PROBED;
  }

  get isProbed(): boolean {
    return this.switches.PROBED === true;
  }

  /** Those that are added to three.js's own materials, by their names there. */
  get paintUniforms(): Record<string, IUniform> {
    const { primary, secondary, dirt, dirtColor, toneMappingExposure, isBehindGlass } = this.uniforms;
    return { primary, secondary, dirt, dirtColor, toneMappingExposure, isBehindGlass };
  }

  configure(settings: Settings): void {
    this.set(valuesOf(settings));
    fillPalette(this.palette, settings);
    this.flip({
      INSPECTED: !isLit(settings),
      SHADOWED: settings.shadows && isLit(settings),
      TONE_CURVE: TONE_CURVES[settings.toneMapping],
    });
  }

  flip(switches: Switches): void {
    const next = { ...this.switches, ...switches };
    if (JSON.stringify(next) !== JSON.stringify(this.switches)) this.switches = next;
  }

  /** A material keeps each program that it has had, so flipping back compiles nothing. Glass is solid where alpha is ignored. */
  attach(material: ShaderMaterial): ShaderMaterial {
    let taken: Switches | undefined;
    material.onBeforeRender = (renderer) => {
      this.prepare(material, renderer);
      this.uniforms.viewportHeight.value = renderer.getCurrentViewport(this.viewport).w;
      if (material.transparent) {
        const isSolid = !this.isLit || !this.uniforms.alphaMask.value;
        Object.assign(material, { depthWrite: isSolid, blending: isSolid ? NoBlending : NormalBlending });
      }
      if (taken === this.switches) return;
      Object.assign(material.defines, DEFINES, (taken = this.switches));
      material.needsUpdate = true;
    };
    return material;
  }

  /** For each material with display.glsl, just before it is drawn. */
  prepare(material: Material, renderer: WebGLRenderer): void {
    this.uniforms.isBehindGlass.value = isBehindGlass(renderer);
    const { TONE_CURVE } = this.switches;
    if (material.defines?.TONE_CURVE === TONE_CURVE) return;
    material.defines = { ...material.defines, TONE_CURVE };
    material.needsUpdate = true;
  }

  set(values: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(values)) (this.uniforms[name] ??= { value }).value = value;
  }
}
