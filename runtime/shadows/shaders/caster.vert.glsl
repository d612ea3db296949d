// Follows place.glsl.
#ifdef MAP_COUNT
in vec2 UV_ATTRIBUTES;
uniform mat3 uvTransforms[MAP_COUNT];
out vec2 mapUv[MAP_COUNT];
#endif
#ifdef VERTEX_ALPHAS
in vec4 color;
out float vertexAlpha;
#endif
out float worldHeight;

void main() {
#ifdef MAP_COUNT
  vec2 sources[MAP_COUNT] = vec2[](UV_OF_MAPS);
  for (int map = 0; map < MAP_COUNT; map++) mapUv[map] = imageUv(uvTransforms[map], sources[map]);
#endif
#ifdef VERTEX_ALPHAS
  vertexAlpha = color.a;
#endif
  vec4 world = modelMatrix * vec4(PLACED(position), 1.0);
  worldHeight = world.y;
  gl_Position = projectionMatrix * viewMatrix * world;
}
