import { ARC_TANGENT, DIRECT3D, FLOAT_REMAINDER } from './direct3d.ts';

/**
 * Each key is `result names(parameters)`, and each value is the text of a formula, or '' for a GLSL function of the
 * same name. `T` is a float or a vector of floats, and `I`, `U` and `B` are int, uint and bool of that size.
 * `N` is whichever of `T`, `I` and `U` fits, and `M` is a matrix.
 */
export type IntrinsicTable = Record<string, string>;

export const COMMON: IntrinsicTable = {
  'T radians|degrees|sin|cos|tan|atan|sinh|cosh|tanh|exp|exp2(T)': '',
  'T floor|ceil|trunc|fwidth(T)': '',
  'T step|reflect|mod(T, T)': '',
  'T abs|sign(T)': '',
  'I abs|sign(I)': '',
  'N min|max(N, N)': '',
  'T modf(T, out T)': '',
  'T faceforward(T, T, T)': '',
  'T refract(T, T, float)': '',
  'B isnan|isinf(T)': '',
  'float length(T)': '',
  'float distance|dot(T, T)': '',
  'vec3 cross(vec3, vec3)': '',
  'float determinant(mat2)': '',
  'float determinant(mat3)': '',
  'float determinant(mat4)': '',
  'transposed transpose(M)': '',
  'mat2 inverse(mat2)': '',
  'mat3 inverse(mat3)': '',
  'mat4 inverse(mat4)': '',
  'bool any|all(bool)': '$0',
  'bool any|all(bvec2)': '',
  'bool any|all(bvec3)': '',
  'bool any|all(bvec4)': '',
  'T fma|mad(T, T, T)': '$0 * $1 + $2',
};

const COMPARISONS = 'lessThan|lessThanEqual|greaterThan|greaterThanEqual|equal|notEqual';

export const GLSL: IntrinsicTable = {
  'T asin|acos|log|log2|sqrt|normalize(T)': '',
  'T pow(T, T)': '',
  'N clamp(N, N, N)': '',
  'T asinh|acosh|atanh|inversesqrt|round|roundEven|fract|dFdx|dFdy(T)': '',
  'T atan(T, T)': '',
  'T mix|smoothstep(T, T, T)': '',
  'T mix(T, T, B)': '',
  'T ldexp(T, I)': '$0 * exp2($R($1))',
  'I floatBitsToInt(T)': '',
  'U floatBitsToUint(T)': '',
  'T intBitsToFloat(I)': '',
  'T uintBitsToFloat(U)': '',
  'uint packSnorm2x16|packUnorm2x16|packHalf2x16(vec2)': '',
  'vec2 unpackSnorm2x16|unpackUnorm2x16|unpackHalf2x16(uint)': '',
  'uint packUnorm4x8(vec4)':
    'uvec4 bytes = uvec4(round(clamp($0, 0.0, 1.0) * 255.0)) << uvec4(0, 8, 16, 24); return bytes.x | bytes.y | bytes.z | bytes.w;',
  'vec4 unpackUnorm4x8(uint)': 'vec4((uvec4($0) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0',
  'M matrixCompMult(M, M)': '',
  ...Object.fromEntries(
    [2, 3, 4].flatMap((size) => [
      ...['vec', 'ivec', 'uvec'].map((type) => [`bvec${size} ${COMPARISONS}(${type}${size}, ${type}${size})`, '']),
      ...[2, 3, 4].map((columns) => [`mat${columns}x${size} outerProduct(vec${size}, vec${columns})`, '']),
      [`bvec${size} equal|notEqual(bvec${size}, bvec${size})`, ''],
      [`bvec${size} not(bvec${size})`, ''],
    ]),
  ),
};

/** NVIDIA's Cg compiler knows some of GLSL's names too. */
export const HLSL: IntrinsicTable = {
  'U abs(U)': '$0',
  'T saturate(T)': 'clamp($0, 0.0, 1.0)',
  'T frac|fract(T)': 'fract($0)',
  'T sqrt(T)': DIRECT3D.root,
  'T rsqrt|inversesqrt(T)': DIRECT3D.reciprocalRoot,
  'T rcp(T)': DIRECT3D.reciprocal,
  'T pow(T, T)': DIRECT3D.power,
  'T normalize(T)': DIRECT3D.normalised,
  'T asin(T)': 'asin(clamp($0, -1.0, 1.0))',
  'T acos(T)': 'acos(clamp($0, -1.0, 1.0))',
  'N clamp(N, N, N)': 'min(max($0, $1), $2)',
  'T round(T)': 'roundEven($0)',
  'T log2(T)': DIRECT3D.logarithm,
  'T log(T)': `${DIRECT3D.logarithm} * ${Math.LN2}`,
  'T log10(T)': `${DIRECT3D.logarithm} * ${Math.log10(2)}`,
  'T exp10(T)': 'exp2($0 * 3.32192809489)',
  'T ddx|ddx_coarse|ddx_fine(T)': 'dFdx($0)',
  'T ddy|ddy_coarse|ddy_fine(T)': 'dFdy($0)',
  'T atan2(T, T)': ARC_TANGENT,
  'T fmod(T, T)': FLOAT_REMAINDER,
  'T ldexp(T, T)': '$0 * exp2($1)',
  'T frexp(T, out T)': '$1 = abs(sign($0)) * (floor(log2(max(abs($0), 1e-37))) + 1.0); return $0 / exp2($1);',
  'T lerp|mix(T, T, T)': 'mix($0, $1, $2)',
  // GLSL leaves it undefined when the edges are equal, or the wrong way round.
  'T smoothstep(T, T, T)': `$R width = $1 - $0; $R t = clamp(($2 - $0) / ${DIRECT3D.divisor.replaceAll('$0', 'width')}, 0.0, 1.0); return t * t * (3.0 - 2.0 * t);`,
  'void sincos(T, out T, out T)': '$1 = sin($0); $2 = cos($0);',
  'void clip(float)': 'if ($0 < 0.0) discard;',
  'void clip(T)': 'if (any(lessThan($0, $T(0.0)))) discard;',
  'B isfinite(T)': '$R(1.0 - $T(isnan($0)) - $T(isinf($0)))',
  'vec4 lit(float, float, float)': 'vec4(1.0, max($0, 0.0), $0 > 0.0 && $1 > 0.0 ? pow($1, $2) : 0.0, 1.0)',
  'vec4 dst(vec4, vec4)': 'vec4(1.0, $0.y * $1.y, $0.z, $1.w)',
  'ivec4 D3DCOLORtoUBYTE4(vec4)': 'ivec4($0.zyxw * 255.001953)',
  'T asfloat(T)': '$0',
  'T asfloat(I)': 'intBitsToFloat($0)',
  'T asfloat(U)': 'uintBitsToFloat($0)',
  'I asint(T)': 'floatBitsToInt($0)',
  'I asint(I)': '$0',
  'I asint(U)': '$R($0)',
  'U asuint(T)': 'floatBitsToUint($0)',
  'U asuint(I)': '$R($0)',
  'U asuint(U)': '$0',
};
