// Takes stored vertices to where an instance stands.
#ifdef INSTANCED
// It never mirrors: that is left to the model matrix. three.js's own shaders know it by this name too.
in mat4 instanceMatrix;
#define PLACED(point) (instanceMatrix * vec4(point, 1.0)).xyz
#else
#define PLACED(point) point
#endif

// Images are stored top row first, and v = 0 is their bottom.
vec2 imageUv(mat3 transform, vec2 stored) {
  vec3 placed = transform * vec3(stored, 1.0);
  return vec2(placed.x, 1.0 - placed.y);
}

// A little nearer than a point in view space, so that what is drawn there shows on a surface through it.
float depthInFrontOf(vec4 seen) {
  vec4 nearer = projectionMatrix * vec4(seen.xy, seen.z + (isOrthographic ? 0.004 : -0.001 * seen.z), 1.0);
  return nearer.z / nearer.w;
}
