// Takes stored vertices to where an instance stands.
#ifdef INSTANCED
// It never mirrors: that is left to the model matrix. three.js's own shaders know it by this name too.
in mat4 instanceMatrix;
#define PLACED(point) (instanceMatrix * vec4(point, 1.0)).xyz
#else
#define PLACED(point) point
#endif

// A little nearer than a point in view space, so that what is drawn there shows on a surface through it.
float depthInFrontOf(vec4 seen) {
  vec4 nearer = projectionMatrix * vec4(seen.xy, seen.z + (isOrthographic ? 0.004 : -0.001 * seen.z), 1.0);
  return nearer.z / nearer.w;
}
