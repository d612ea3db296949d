// Depth for the sun's shadow map. The colour is for the ground, which keeps the greatest of each channel: the highest
// surface, the lowest, how much light they stop, and that there is one.
uniform float floorHeight, sceneHeight, leastOpacity;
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
const float CLEAREST = 0.7;

void main() {
  float stopped = 1.0;
#ifdef LETS_LIGHT_BY
  float alpha = opacity * min(DIFFUSE_ALPHA, OPACITY_VALUE) * clamp(vertexAlpha, 0.0, 1.0);
  stopped = isBlended ? alpha : step(alphaCutoff, alpha);
  stopped *= 1.0 - CLEAREST * transmission * TRANSMISSION_VALUE * (1.0 - metalness * METALNESS_VALUE);
#endif
  // A wall is seen almost edge on, and spans many heights in one texel. The root keeps detail near the floor.
  vec2 span = worldHeight - floorHeight + fwidth(worldHeight) * vec2(0.5, -0.5);
  span = sqrt(clamp(span / sceneHeight, 0.0, 1.0));
  gl_FragColor = vec4(span.x, 1.0 - span.y, stopped, 1.0);
#ifdef LETS_LIGHT_BY
  if (stopped < leastOpacity) discard;
#endif
}
