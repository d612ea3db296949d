// glTF's metal and roughness, under the sun and the sky. Dirt is rough, and no metal.
uniform float transmission;
uniform vec3 attenuation;
uniform samplerCube sky;
uniform mat3 worldToSky;
uniform float skyLevels;
// The light on a surface that faces each way of the cube.
uniform vec3 skyLight[6];

// `pow` is slow in software.
float fifthPower(float value) {
  float squared = value * value;
  return squared * squared * value;
}

// A round light whose edge spreads with the blur, and whose total stays about the same.
float softbox(vec3 direction, vec3 place, float blur) {
  float reach = 0.1 + 1.2 * blur * blur;
  return smoothstep(1.0 - reach, 1.0 - 0.07 + 0.07 * blur, dot(direction, normalize(place))) * 0.1 / reach;
}

// The grey skybox lights like a studio, so that metal has a floor, a ceiling and three lamps to mirror.
vec3 studio(vec3 direction, float blur) {
  float room = mix(0.35, 1.0 + direction.y, smoothstep(-0.05 - blur, 0.05 + blur, direction.y));
  float lamps = softbox(direction, vec3(1.0, 0.25, -0.3), blur) + softbox(direction, vec3(-0.6, 0.2, 1.0), blur) +
    softbox(direction, vec3(-0.5, 0.9, -0.7), blur);
  return ambientColour * (room + 7.0 * lamps);
}

vec3 irradiance(vec3 normal) {
  if (!HAS_SKY) return ambientColour * (1.15 + 0.55 * normal.y);
  vec3 shares = normal * normal;
  return shares.x * skyLight[normal.x < 0.0 ? 1 : 0] + shares.y * skyLight[normal.y < 0.0 ? 3 : 2] +
    shares.z * skyLight[normal.z < 0.0 ? 5 : 4];
}

vec3 radiance(vec3 direction, float rough) {
  // A tight curve gathers much of the sky into one pixel, and would sparkle without this.
  float spread = max(rough * rough, 0.5 * length(fwidth(direction)));
  float dullness = smoothstep(0.5, 1.0, rough);
  if (!HAS_SKY) return mix(studio(direction, min(sqrt(spread), 1.0)), irradiance(direction), dullness);
  // The level whose texels are about as wide as the highlight.
  float level = skyLevels + log2(spread);
  return mix(textureLod(sky, direction, level).rgb, irradiance(direction), dullness);
}

// GGX with height-correlated masking, times pi: a white matt surface that faces the sun shows its colour.
float sunGloss(float alpha, float facingLight, float facingEye, float facingHalfway) {
  float squared = alpha * alpha;
  float spread = facingHalfway * facingHalfway * (squared - 1.0) + 1.0;
  vec2 facing = vec2(facingLight, facingEye);
  float masking = dot(facing.yx, sqrt(facing * facing * (1.0 - squared) + squared));
  return squared / (spread * spread) * 0.5 / max(masking, 1e-6);
}

vec3 reflected(Surface surface, inout float alpha) {
  vec2 finish = roughnessAndMetalness();
  float metal = finish.y * (1.0 - surface.soil);
  float rough = clamp(mix(finish.x, 1.0, surface.soil), 0.05, 1.0);
  vec3 matt = surface.albedo * (1.0 - metal);
  vec3 headOn = mix(vec3(0.04), surface.albedo, metal);
  float facingEye = clamp(dot(surface.normal, surface.toEye), 1e-3, 1.0);
  float cover = 1.0;
#ifdef TRANSMITS
  // Blending cannot tint or blur what lies behind. So only the grey part of a clear colour is seen through, and the rest
  // of it stays on the surface.
  vec3 passed = transmission * matt * (1.0 - surface.soil);
  vec3 tint = passed * attenuation;
  float grey = mix(min(tint.r, min(tint.g, tint.b)), max(tint.r, max(tint.g, tint.b)), 0.35);
  float clear = grey * (1.0 - 0.6 * rough) * (1.0 - fifthPower(1.0 - facingEye));
  matt += tint * (1.0 - clear) * max(0.5 * rough, 1.0 - grey) - passed;
  cover = 1.0 - 0.85 * clear;
  alpha *= cover;
#endif

  vec3 between = halfway(surface);
  float facingLight = max(dot(surface.normal, toLight), 0.0);
  vec3 fresnel = mix(headOn, vec3(1.0), fifthPower(1.0 - clamp(dot(between, toLight), 0.0, 1.0)));
  float gloss = sunGloss(rough * rough, facingLight, facingEye, max(dot(surface.normal, between), 0.0));
  vec3 sun = lightColour * facingLight * (matt * (1.0 - fresnel) + fresnel * gloss);

  vec3 mirrored = mix(headOn, max(headOn, 1.0 - rough), fifthPower(1.0 - facingEye));
  vec3 around = matt * (1.0 - mirrored) * irradiance(worldToSky * surface.normal) +
    mirrored * radiance(worldToSky * reflect(-surface.toEye, surface.normal), rough);
  return mix((sun + surface.ao * around) / cover, surface.albedo, selfIllumination);
}
