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
import type { Livery } from '../../core/recipe/kinds.ts';
import { LOOK_SETTINGS } from '../../core/recipe/view-settings.ts';
import { addLivery } from '../materials/livery.ts';
import { addGlow, surround } from '../materials/shader-edits.ts';
import { unpackMaps } from '../materials/unpacking.ts';

/** A paint job, as a recipe holds it: colours are sRGB from 0 to 255, and `dirt` goes from 0 to 1. */
export type Paint = Partial<Omit<Livery, 'name'>>;

const COLOURS = ['primary', 'secondary', 'dirtColor'] as const;
const USUAL_PAINT = Object.fromEntries(
  [...COLOURS, 'dirt' as const].map((name) => [name, LOOK_SETTINGS[name].initial]),
);

/** three.js's own material, under the scene's own lights, with team colours, dirt and packed maps. */
export class ShipMaterial extends MeshPhysicalMaterial {
  /** Red is where `primary` goes, green `secondary`, and blue the dirt. */
  miscMap: Texture | null = null;
  /** Drydock made the misc map: it says how much of each texel is white paint. */
  miscIsCoverage = false;
  readonly primary = new Color();
  readonly secondary = new Color();
  readonly dirtColor = new Color();
  dirt = 0;
  /** How far the surface ignores light, from 0 to 1. */
  selfIllumination = 0;
  /** The AO map multiplies all light, as in Drydock's window. Or else it dims only the light from all round. */
  occludesAllLight = false;
  /** For packed maps, by property: GLSL that makes, of the stored `texel`, the one that three.js expects. */
  unpacking: Record<string, string> = {};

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
    const { miscMap, miscIsCoverage, dirt, selfIllumination, occludesAllLight, unpacking } = source;
    return Object.assign(this, {
      miscMap,
      miscIsCoverage,
      dirt,
      selfIllumination,
      occludesAllLight,
      unpacking: { ...unpacking },
    });
  }

  override customProgramCacheKey(): string {
    return JSON.stringify([
      super.customProgramCacheKey(),
      this.miscMap?.channel,
      this.miscIsCoverage,
      this.occludesAllLight,
      this.unpacking,
    ]);
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    const live = (read: () => unknown): { value: unknown } =>
      Object.defineProperty({ value: 0 }, 'value', { get: read });
    for (const name of ['miscMap', 'dirt', 'selfIllumination', ...COLOURS] as const)
      shader.uniforms[name] = live(() => this[name]);
    shader.uniforms.miscTransform = live(() => this.miscMap?.matrix ?? new Matrix3());

    if (this.miscMap)
      addLivery(shader, {
        channel: this.miscMap.channel,
        unpacking: this.unpacking.miscMap,
        isCoverage: this.miscIsCoverage,
      });
    if (this.occludesAllLight) surround(shader, 'fragmentShader', 'aomap_fragment', KEEP_LIGHT, OCCLUDE_ALL);
    addGlow(shader);
    // The opacity map is weighed against the diffuse one, which may have been taken away.
    if (!this.map) surround(shader, 'fragmentShader', 'alphamap_fragment', 'vec4 sampledDiffuseColor = vec4(1.0);');
    unpackMaps(shader, this.unpacking);
  }
}

const KEEP_LIGHT = 'ReflectedLight open = reflectedLight;';
const OCCLUDE_ALL = `
#ifdef USE_AOMAP
reflectedLight = ReflectedLight(ambientOcclusion * open.directDiffuse, ambientOcclusion * open.directSpecular,
  ambientOcclusion * open.indirectDiffuse, ambientOcclusion * open.indirectSpecular);
#endif`;

/** Paints every ship material at or below `object`. What `paint` leaves out stays as it is. */
export function setLivery(object: Object3D, paint: Paint): void {
  object.traverse(({ material = [] }: Object3D & { material?: Material | Material[] }) => {
    for (const each of [material].flat()) if (each instanceof ShipMaterial) each.setLivery(paint);
  });
}
