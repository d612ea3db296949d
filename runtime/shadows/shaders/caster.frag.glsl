// Depth for the sun's shadow map. The colour is for the ground, which keeps the greatest of each channel.
uniform float floorHeight, sceneHeight, leastOpacity;
uniform bool isOverhead;
// Each is the same multiple of the one before.
uniform vec4 bandHeights;
in float worldHeight;

#ifdef MAP_COUNT
uniform sampler2D maps[MAP_COUNT];
uniform vec4 channels[MAP_COUNT];
uniform float constants[MAP_COUNT];
in vec2 mapUv[MAP_COUNT];
#define READ(map) (dot(texture(maps[map], mapUv[map]), channels[map]) + constants[map])
#endif

#ifdef VERTEX_ALPHAS
in float vertexAlpha;
#else
const float vertexAlpha = 1.0;
#endif

uniform float opacity, alphaCutoff, transmission, metalness;
uniform bool isBlended;
// Clear glass still turns some light aside.
const float CLEAREST = 0.8;

// The highest surface, and 1 less the lowest. A wall is seen almost edge on, and spans many heights in one texel. The root
// keeps detail near the floor.
vec2 spanOf(float height) {
  vec2 span = height + min(fwidth(height), 0.1 * sceneHeight) * vec2(0.5, -0.5);
  span = sqrt(clamp(span / sceneHeight, 0.0, 1.0));
  return vec2(span.x, 1.0 - span.y);
}

// Shared between the two nearest.
vec4 bandsOf(float height) {
  float band = log(clamp(height, bandHeights.x, bandHeights.w) / bandHeights.x) / log(bandHeights.y / bandHeights.x);
  return max(1.0 - abs(band - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
}

void main() {
  float stopped = 1.0;
#ifdef LETS_LIGHT_BY
  float alpha = opacity * min(DIFFUSE_ALPHA, OPACITY_VALUE) * clamp(vertexAlpha, 0.0, 1.0);
  stopped = isBlended ? alpha : step(alphaCutoff, alpha);
  stopped *= 1.0 - CLEAREST * transmission * TRANSMISSION_VALUE * (1.0 - metalness * METALNESS_VALUE);
#endif
  float height = worldHeight - floorHeight;
  gl_FragColor = isOverhead ? vec4(spanOf(height), stopped, 1.0) : stopped * bandsOf(height);
#ifdef LETS_LIGHT_BY
  if (stopped < leastOpacity) discard;
#endif
}
