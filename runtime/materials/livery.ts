import livery from '../../core/paint/livery.glsl?raw';
import { append, declareUvSet, surround, type Shader } from './shader-edits.ts';

/** How a mask is read: its UV set, and GLSL that unpacks its `texel`. Programs differ by it. */
export interface MaskLayout {
  channel: number;
  unpacking?: string;
  /** See `MapRef.isCoverage`. */
  isCoverage?: boolean;
}

/**
 * Adds team colours and dirt to the shader of any of three.js's mesh materials. The caller gives it the uniforms `miscMap`,
 * `miscTransform`, `primary`, `secondary`, `dirtColor` and `dirt`.
 */
export function addLivery(shader: Shader, { channel, unpacking = 'texel', isCoverage = false }: MaskLayout): void {
  declareUvSet(shader, channel);
  append(shader, 'vertexShader', 'common', 'uniform mat3 miscTransform;\nvarying vec2 miscUv;');
  append(shader, 'vertexShader', 'uv_vertex', `miscUv = (miscTransform * vec3(uv${channel || ''}, 1.0)).xy;`);
  append(
    shader,
    'fragmentShader',
    'common',
    `${livery}
uniform vec3 primary, secondary, dirtColor;
uniform float dirt;
uniform sampler2D miscMap;
varying vec2 miscUv;
vec3 miscOf(vec4 texel) { return ${unpacking}.rgb; }`,
  );
  const paint = `vec3 misc = miscOf(texture(miscMap, miscUv));
diffuseColor.rgb = painted(diffuseColor.rgb, misc, ${isCoverage}, primary, secondary, dirtColor, dirt);`;
  // Vertex colours would hide how much of a texel is white paint, so they come after a coverage mask.
  surround(shader, 'fragmentShader', 'color_fragment', isCoverage ? paint : '', isCoverage ? '' : paint);
  // Dirt is rough, and no metal. Nothing shows through it.
  append(
    shader,
    'fragmentShader',
    'roughnessmap_fragment',
    'roughnessFactor = mix(roughnessFactor, 1.0, misc.b * dirt);',
  );
  append(shader, 'fragmentShader', 'metalnessmap_fragment', 'metalnessFactor *= 1.0 - misc.b * dirt;');
  append(
    shader,
    'fragmentShader',
    'aomap_fragment',
    '#ifdef USE_TRANSMISSION\nfloat transmission = transmission * (1.0 - misc.b * dirt);\n#endif',
  );
}
