// Takes stored vertices to where an instance stands.
#ifdef INSTANCED
// The rows of its matrix, which never mirrors: that is left to the model matrix.
in vec4 place_x, place_y, place_z;
#define PLACED(point) (vec4(point, 1.0) * mat3x4(place_x, place_y, place_z))
#else
#define PLACED(point) point
#endif

// A little nearer than a point in view space, so that what is drawn there shows on a surface through it.
float depthInFrontOf(vec4 seen) {
  vec4 nearer = projectionMatrix * vec4(seen.xy, seen.z + (isOrthographic ? 0.004 : -0.001 * seen.z), 1.0);
  return nearer.z / nearer.w;
}
