import {
  Color,
  Matrix3,
  MeshPhysicalMaterial,
  type Material,
  type MeshPhysicalMaterialParameters,
  type Object3D,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from 'three';
import { typedToLinear } from '../../core/model/colour.ts';
import type { Slot } from '../../core/model/material.ts';
import type { Livery } from '../../core/recipe/kinds.ts';
import { LOOK_SETTINGS } from '../../core/recipe/view-settings.ts';
import livery from '../ship/shaders/livery.glsl?raw';

/** A paint job, as a recipe holds it: colours are sRGB from 0 to 255, and `dirt` goes from 0 to 1. */
export type Paint = Partial<Omit<Livery, 'name'>>;

const COLOURS = ['primary', 'secondary', 'dirtColor'] as const;
const USUAL_PAINT = Object.fromEntries(
  [...COLOURS, 'dirt' as const].map((name) => [name, LOOK_SETTINGS[name].initial]),
);

/** The parts of three.js's shader that read each slot. */
const READERS: Partial<Record<Slot, string[]>> = {
  diffuse: ['map_fragment'],
  opacity: ['alphamap_fragment'],
  metalrough: ['roughnessmap_fragment', 'metalnessmap_fragment'],
  normal: ['normal_fragment_maps'],
  emissive: ['emissivemap_fragment'],
  specular: ['lights_physical_fragment'],
  ao: ['aomap_fragment'],
};

/** three.js's own material, under the scene's own lights, with team colours, dirt and packed maps. */
export class ShipMaterial extends MeshPhysicalMaterial {
  /** Red is where `primary` goes, green `secondary`, and blue the dirt. */
  miscMap: Texture | null = null;
  readonly primary = new Color();
  readonly secondary = new Color();
  readonly dirtColor = new Color();
  dirt = 0;
  /** How far the surface ignores light, from 0 to 1. */
  selfIllumination = 0;
  /** The AO map multiplies all light, as in Drydock's window. Or else it dims only the light from all round. */
  occludesAllLight = false;
  /** For packed maps: where the red, green, blue and alpha of a slot come from, as four of `rgba01`. */
  swizzles: Partial<Record<Slot, string>> = {};

  constructor(parameters?: MeshPhysicalMaterialParameters) {
    super(parameters);
    this.setLivery(USUAL_PAINT);
  }

  /** What is left out stays as it is. */
  setLivery(paint: Paint): void {
    for (const name of COLOURS) if (paint[name]) this[name].fromArray(typedToLinear(paint[name]));
    this.dirt = paint.dirt ?? this.dirt;
  }

  override copy(source: ShipMaterial): this {
    super.copy(source);
    for (const name of COLOURS) this[name].copy(source[name]);
    const { miscMap, dirt, selfIllumination, occludesAllLight, swizzles } = source;
    return Object.assign(this, { miscMap, dirt, selfIllumination, occludesAllLight, swizzles: { ...swizzles } });
  }

  override customProgramCacheKey(): string {
    return JSON.stringify([super.customProgramCacheKey(), this.miscMap?.channel, this.occludesAllLight, this.swizzles]);
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    const live = (read: () => unknown): { value: unknown } =>
      Object.defineProperty({ value: 0 }, 'value', { get: read });
    for (const name of ['miscMap', 'dirt', 'selfIllumination', ...COLOURS] as const)
      shader.uniforms[name] = live(() => this[name]);
    shader.uniforms.miscTransform = live(() => this.miscMap?.matrix ?? new Matrix3());

    const change = (stage: 'vertexShader' | 'fragmentShader', part: string, before: string, after = ''): void => {
      const include = `#include <${part}>`;
      shader[stage] = shader[stage].replace(include, [before, include, after].join('\n'));
    };
    const declarations = [livery, 'uniform vec3 primary, secondary, dirtColor;\nuniform float dirt, selfIllumination;'];
    for (const [slot, swizzle] of Object.entries({ misc: 'rgba', ...this.swizzles })) {
      const channels = Array.from(swizzle, (letter) => (/\d/.test(letter) ? `${letter}.0` : `texel.${letter}`));
      declarations.push(`vec4 unpack_${slot}(vec4 texel) { return vec4(${channels.join()}); }`);
      const [unpacking, plain] = [`(image, uv) unpack_${slot}(texture(image, uv))`, ' texture'].map(
        (meaning) => `#undef texture2D\n#define texture2D${meaning}`,
      );
      for (const part of READERS[slot as Slot] ?? []) change('fragmentShader', part, unpacking, plain);
    }

    if (this.miscMap) {
      const { channel } = this.miscMap;
      // three.js declares only the further sets that its own maps read.
      const attribute = channel > 0 ? `#ifndef USE_UV${channel}\nattribute vec2 uv${channel};\n#endif\n` : '';
      change('vertexShader', 'common', `${attribute}uniform mat3 miscTransform;\nvarying vec2 miscUv;`);
      change('vertexShader', 'uv_vertex', `miscUv = (miscTransform * vec3(uv${channel || ''}, 1.0)).xy;`);
      declarations.push('uniform sampler2D miscMap;\nvarying vec2 miscUv;');
      change('fragmentShader', 'normal_fragment_begin', PAINT);
    }
    if (this.occludesAllLight) change('fragmentShader', 'aomap_fragment', KEEP_LIGHT, OCCLUDE_ALL);
    change('fragmentShader', 'opaque_fragment', GLOW);
    change('fragmentShader', 'common', '', declarations.join('\n'));
  }
}

/** Dirt is rough, and no metal. */
const PAINT = `
vec3 misc = unpack_misc(texture(miscMap, miscUv)).rgb;
diffuseColor.rgb = painted(diffuseColor.rgb, misc, primary, secondary, dirtColor, dirt);
roughnessFactor = mix(roughnessFactor, 1.0, misc.b * dirt);
metalnessFactor *= 1.0 - misc.b * dirt;`;

const KEEP_LIGHT = 'ReflectedLight open = reflectedLight;';
const OCCLUDE_ALL = `
#ifdef USE_AOMAP
reflectedLight = ReflectedLight(ambientOcclusion * open.directDiffuse, ambientOcclusion * open.directSpecular,
  ambientOcclusion * open.indirectDiffuse, ambientOcclusion * open.indirectSpecular);
#endif`;

const GLOW = 'outgoingLight = mix(outgoingLight, diffuseColor.rgb + totalEmissiveRadiance, selfIllumination);';

/** Paints every ship material at or below `object`. What `paint` leaves out stays as it is. */
export function setLivery(object: Object3D, paint: Paint): void {
  object.traverse(({ material = [] }: Object3D & { material?: Material | Material[] }) => {
    for (const each of [material].flat()) if (each instanceof ShipMaterial) each.setLivery(paint);
  });
}
