// What a material's maps and the livery make of one point. Colours are linear.
uniform vec4 diffuseFactor;
uniform vec3 emissiveFactor;
uniform float selfIllumination, occlusionStrength, normalScale, greenSign, dirt, metalness, roughness;
uniform bool opacityIsAlpha, miscIsCoverage;
uniform vec3 primary, secondary, dirtColor, lightColour, ambientColour, toLight;

in vec3 worldPosition;
in vec3 worldNormal;
#if defined(INSPECTED) || defined(VERTEX_COLOURS)
in vec4 vertexColour;
#endif

#ifdef MAPPED
uniform sampler2D maps[SLOT_COUNT];
uniform bool hasMap[SLOT_COUNT];
in vec2 slotUv[SLOT_COUNT];
in vec4 worldTangent;
#define SAMPLE(slot, neutral) (hasMap[slot] ? TEXEL(slot) : neutral)
#else
#define SAMPLE(slot, neutral) neutral
#endif

#ifdef SWIZZLED
uniform mat4 swizzles[SLOT_COUNT];
uniform vec4 constantChannels[SLOT_COUNT];
#define TEXEL(slot) (swizzles[slot] * texture(maps[slot], slotUv[slot]) + constantChannels[slot])
#else
#define TEXEL(slot) texture(maps[slot], slotUv[slot])
#endif

const vec4 WHITE = vec4(1.0);
const vec4 BLACK = vec4(0.0, 0.0, 0.0, 1.0);

struct Surface {
  vec3 albedo, normal, toEye;
  float soil, ao;
};

// `normalize` is undefined for a vector of no length.
vec3 unit(vec3 vector) {
  return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

vec4 diffuseWithAlpha() {
  vec4 opacity = SAMPLE(OPACITY, WHITE);
  vec4 diffuse = SAMPLE(DIFFUSE, WHITE);
  diffuse.a = min(diffuse.a, opacityIsAlpha ? opacity.a : opacity.r);
#ifdef VERTEX_COLOURS
  diffuse.a *= clamp(vertexColour.a, 0.0, 1.0);
#endif
  return diffuseFactor * diffuse;
}

vec3 towardsEye() {
  vec3 backwards = vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z);
  return isOrthographic ? backwards : unit(cameraPosition - worldPosition);
}

vec3 surfaceNormal() {
  vec3 normal = worldNormal;
#ifdef LOOSE
  // A point or a line has no back, and may have no normal.
  return normal == vec3(0.0) ? towardsEye() : unit(normal);
#endif
#ifdef MAPPED
  // Neighbouring pixels must all read the map, or its mipmap level is undefined.
  if (hasMap[NORMAL]) {
    vec3 bent = (TEXEL(NORMAL).xyz * 2.0 - 1.0) * vec3(normalScale, normalScale * greenSign, 1.0);
    // MikkTSpace asks for the interpolated vectors as they are, not normalised.
    vec3 bitangent = worldTangent.w * cross(worldNormal, worldTangent.xyz);
    if (worldTangent.w != 0.0) normal = bent.x * worldTangent.xyz + bent.y * bitangent + bent.z * worldNormal;
  }
#endif
  return unit(gl_FrontFacing ? normal : -normal);
}

float occlusion() {
  return clamp(1.0 - occlusionStrength * (1.0 - SAMPLE(AO, WHITE).r), 0.0, 1.0);
}

vec2 roughnessAndMetalness() {
  vec4 texel = SAMPLE(METALROUGH, WHITE);
#ifdef SEPARATE_METALROUGH
  texel.gb = vec2(SAMPLE(ROUGHNESS, texel.gggg).r, SAMPLE(METALNESS, texel.bbbb).r);
#endif
  return vec2(roughness, metalness) * texel.gb;
}

Surface surfaceOf(vec3 diffuse) {
  vec3 misc = SAMPLE(MISC, BLACK).rgb;
  vec3 tint = vec3(1.0);
#ifdef VERTEX_COLOURS
  // At a multisampled edge the colour is extrapolated, and may fall below 0.
  tint = sRGBTransferEOTF(vec4(max(vertexColour.rgb, 0.0), 1.0)).rgb;
#endif
  vec3 albedo = painted(miscIsCoverage ? diffuse : diffuse * tint, misc, miscIsCoverage, primary, secondary, dirtColor, dirt);
  if (miscIsCoverage) albedo *= tint;
  return Surface(albedo, surfaceNormal(), towardsEye(), misc.b * dirt, occlusion());
}

vec3 halfway(Surface surface) {
  return unit(toLight + surface.toEye);
}
