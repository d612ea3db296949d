import { Color, type IUniform } from 'three';
import { typedToLinear } from '../../core/model/colour.ts';
import type { PaintJob } from '../../core/model/livery.ts';
import livery from '../../core/paint/output/livery.glsl?raw';
import { append, declareUvSet, surround, type Shader } from './shader-edits.ts';

export const COLOURS = ['primary', 'secondary', 'dirtColor'] as const;

/** A paint job as shaders take it, in linear light. */
export interface Palette {
  readonly primary: Color;
  readonly secondary: Color;
  readonly dirtColor: Color;
  dirt: number;
}

export const createPalette = (): Palette => ({
  primary: new Color(),
  secondary: new Color(),
  dirtColor: new Color(),
  dirt: 0,
});

/** What `paint` leaves out stays as it is. */
export function fillPalette(palette: Palette, paint: Partial<PaintJob>): Palette {
  for (const name of COLOURS) if (paint[name]) palette[name].fromArray(typedToLinear(paint[name]));
  palette.dirt = paint.dirt ?? palette.dirt;
  return palette;
}

export function copyPalette(palette: Palette, source: Palette): Palette {
  for (const name of COLOURS) palette[name].copy(source[name]);
  palette.dirt = source.dirt;
  return palette;
}

/** A uniform that is read afresh whenever three.js sends it. */
export const liveUniform = (read: () => unknown): IUniform =>
  Object.defineProperty({ value: 0 }, 'value', { get: read });

/** They follow the palette as it changes. */
export const uniformsOf = (palette: Palette): Record<string, IUniform> =>
  Object.fromEntries([...COLOURS, 'dirt' as const].map((name) => [name, liveUniform(() => palette[name])]));

/** How a mask is read: its UV set, and GLSL that unpacks its `texel`. Programs differ by it. */
export interface MaskLayout {
  channel: number;
  unpacking?: string;
  /** See `MapRef.isCoverage`. */
  isCoverage?: boolean;
}

/**
 * Adds team colours and dirt to the shader of any of three.js's mesh materials. The caller gives it the uniforms `miscMap`
 * and `miscTransform`, and those of a palette.
 */
export function addLivery(shader: Shader, { channel, unpacking = 'texel', isCoverage = false }: MaskLayout): void {
  declareUvSet(shader, channel);
  append(shader, 'vertexShader', {
    common: 'uniform mat3 miscTransform;\nvarying vec2 miscUv;',
    uv_vertex: `miscUv = (miscTransform * vec3(uv${channel || ''}, 1.0)).xy;`,
  });
  append(shader, 'fragmentShader', {
    common: `${livery}
uniform vec3 primary, secondary, dirtColor;
uniform float dirt;
uniform sampler2D miscMap;
varying vec2 miscUv;
vec3 miscOf(vec4 texel) { return ${unpacking}.rgb; }`,
    // Dirt is rough, and no metal. Nothing shows through it.
    roughnessmap_fragment: 'roughnessFactor = mix(roughnessFactor, 1.0, misc.b * dirt);',
    metalnessmap_fragment: 'metalnessFactor *= 1.0 - misc.b * dirt;',
    aomap_fragment: '#ifdef USE_TRANSMISSION\nfloat transmission = transmission * (1.0 - misc.b * dirt);\n#endif',
  });
  const paint = `vec3 misc = miscOf(texture(miscMap, miscUv));
diffuseColor.rgb = painted(diffuseColor.rgb, misc, ${isCoverage}, primary, secondary, dirtColor, dirt);`;
  // Vertex colours would hide how much of a texel is white paint, so they come after a coverage mask.
  surround(shader, 'fragmentShader', 'color_fragment', isCoverage ? paint : '', isCoverage ? '' : paint);
}
