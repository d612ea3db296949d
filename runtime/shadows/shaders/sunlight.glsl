#if defined(SHADOWED) || defined(USE_SHADOWMAP)
// Percentage-closer soft shadows: sharp where things touch, so that no light leaks in, and softer with distance. The taps
// are fixed to the shadow map and not to the screen, so nothing swims. Lengths are in its texels, in depth too.
const float SUN_RADIUS = 0.045;
const float LEAST_BLUR = 1.5, MOST_BLUR = 9.0;
const int SEARCH_TAPS = 10;
const float TAPS_PER_TEXEL_OF_BLUR = 3.0;
const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// How far towards the sun from a sloping surface a texel's caster lies. It is exact for a plane, so that has no acne.
float casterDistance(sampler2D depths, float side, vec3 place, vec2 slope, vec2 offset) {
  vec2 texel = clamp(floor(place.xy + offset), 0.0, side - 1.0);
  float own = place.z + min(dot(slope, texel + 0.5 - place.xy), 0.0);
  return own - side * texelFetch(depths, ivec2(texel), 0).r;
}

// Smooth normals light the first facets that turn from the sun, which lie behind the edge of their neighbours. This is how
// far to lift a point so that it sees over that edge, by the curve that the normals describe. Other casters still count.
float terminatorLift(vec3 across, vec3 up, float facing, float flatFacing, float side) {
  float curvature = length(dFdx(facing) * up - dFdy(facing) * across) / max(length(cross(across, up)), 1e-20);
  float toEdge = min(clamp(6.0 * (facing - flatFacing), 0.0, 0.45) / max(curvature, 1e-9), 0.2 * side);
  // Normals that hardly vary describe no curve.
  return toEdge * max(SUN_RADIUS - flatFacing, 0.0) * smoothstep(0.3, 1.0, curvature * side);
}

// The share of the sun that reaches a point. `facing` is the cosine between the sun and its normal, before any normal map.
float sunlightAt(sampler2D depths, vec3 shadowCoord, float facing) {
  float side = float(textureSize(depths, 0).x);
  vec3 place = side * shadowCoord;
  vec3 across = dFdx(place), up = dFdy(place);
  vec3 normal = cross(up, across);
  normal *= inversesqrt(max(dot(normal, normal), 1e-36));
  vec2 slope = normal.xy / max(-normal.z, 0.02) * step(normal.z, 0.0);
  float lift = terminatorLift(across, up, facing, -normal.z, side);
  // No bump on a surface that has turned so far away sees the sun.
  if (facing < -0.3) return 0.0;
  place += normal * (1.0 + lift);
  place.z -= 0.5;

  float found = 0.0, distances = 0.0;
  vec2 turn = vec2(MOST_BLUR, 0.0);
  for (int tap = 0; tap < SEARCH_TAPS; tap++, turn = GOLDEN_TURN * turn) {
    float away = casterDistance(depths, side, place, slope, turn * sqrt(float(tap) / float(SEARCH_TAPS - 1)));
    found += float(away > 0.0);
    distances += max(away, 0.0);
  }
  if (found == 0.0 || found == float(SEARCH_TAPS)) return float(found == 0.0);

  float halfPixel = 0.5 * min(length(across), length(up));
  float blur = clamp(max(SUN_RADIUS * distances / found, halfPixel), LEAST_BLUR, MOST_BLUR);
  float taps = floor(6.0 + TAPS_PER_TEXEL_OF_BLUR * blur), lit = 0.0;
  turn = vec2(blur, 0.0);
  for (float tap = 0.5; tap < taps; tap++, turn = GOLDEN_TURN * turn)
    lit += float(casterDistance(depths, side, place, slope, turn * sqrt(tap / taps)) <= 0.0);
  return lit / taps;
}
#endif
