/** GLSL ES 3.00's keywords, reserved words and built-in functions, and the names that three.js and an exported module use. */
const RESERVED = new Set(
  `main const uniform layout centroid flat smooth break continue do for while switch case default if else in out inout
  float int uint void bool true false invariant discard return lowp mediump highp precision struct attribute varying
  coherent volatile restrict readonly writeonly resource atomic_uint noperspective patch sample subroutine common
  partition active asm class union enum typedef template this goto inline noinline public static extern external
  interface long short double half fixed unsigned superp input output filter sizeof cast namespace using buffer shared
  precise packed defined yuvCscStandardEXT
  radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt inversesqrt
  abs sign floor trunc round roundEven ceil fract mod modf min max clamp mix step smoothstep isnan isinf floatBitsToInt
  floatBitsToUint intBitsToFloat uintBitsToFloat packSnorm2x16 unpackSnorm2x16 packUnorm2x16 unpackUnorm2x16
  packHalf2x16 unpackHalf2x16 length distance dot cross normalize faceforward reflect refract matrixCompMult
  outerProduct transpose determinant inverse lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any all
  not dFdx dFdy fwidth texelFetch texelFetchOffset textureSize SHADER_TYPE SHADER_NAME
  modelMatrix modelViewMatrix normalMatrix
  skinIndex skinWeight bindMatrix bindMatrixInverse boneTexture getBoneMatrix instanceMatrix getMorph
  morphTargetBaseInfluence morphTargetInfluences morphTargetsTexture morphTargetsTextureSize
  posed_position posed_normal posed_tangent posed_main pose_vertex
  USE_SKINNING USE_INSTANCING USE_TANGENT USE_MORPHTARGETS USE_MORPHNORMALS MORPHTARGETS_COUNT MORPHTARGETS_TEXTURE_STRIDE`.split(
    /\s+/,
  ),
);
const RESERVED_FAMILIES =
  /^(?:[biudhf]?vec[2-4]|d?mat[2-4](?:x[2-4])?|[iu]?(?:sampler|image)(?:[123]D|Cube|Buffer|External|Video)(?:Rect|MS|Array|Shadow|OES|WEBGL)*|texture(?:Proj)?(?:Lod|Grad)?(?:Offset)?)$/;
const LONGEST = 100;
const NONE = new Set<string>();

/** The nearest thing to `wanted` that WebGL2 takes as a name. Nothing else from a file reaches the output as text. */
function legalise(wanted: string): string {
  const name = wanted
    .slice(0, LONGEST)
    .replace(/[\W_]+/g, '_')
    .replace(/^_?(?:gl|GL|webgl)_/, (prefix) => prefix.replaceAll('_', ''))
    .replace(/^(?=\d|$)/, 'n');
  return RESERVED.has(name) || RESERVED_FAMILIES.test(name) ? `${name}_` : name;
}

/** Hands out names that hide none that is in use. */
export class Namer {
  private readonly scopes: Set<string>[];
  /** The last number that was put behind each name, while the scopes stay as they are. */
  private readonly numbers = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.scopes = [new Set(taken)];
  }

  global(wanted: string, avoided = NONE): string {
    return this.claim(wanted, [avoided, ...this.scopes], this.scopes[0]);
  }

  /** `from` is the depth at which the function began: its callers' names are no obstacle. */
  local(wanted: string, from: number, avoided = NONE): string {
    return this.claim(wanted, [avoided, this.scopes[0], ...this.scopes.slice(from)], this.scopes[this.depth - 1]);
  }

  get depth(): number {
    return this.scopes.length;
  }

  scoped<Result>(write: () => Result): Result {
    this.scopes.push(new Set());
    const result = write();
    if (this.scopes.pop()?.size) this.numbers.clear();
    return result;
  }

  private claim(wanted: string, obstacles: Set<string>[], into: Set<string>): string {
    const stem = legalise(wanted);
    let name = stem;
    while (obstacles.some((scope) => scope.has(name))) {
      const number = (this.numbers.get(stem) ?? 1) + 1;
      this.numbers.set(stem, number);
      name = `${stem.replace(/_$/, '')}_${number}`;
    }
    into.add(name);
    return name;
  }
}
