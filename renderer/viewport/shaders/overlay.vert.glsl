// The model as it stands, drawn a little nearer so that it shows on its own surface, or laid flat on its UVs.
in vec2 uv_shown;

void main() {
#ifdef FLAT
  gl_Position = projectionMatrix * modelViewMatrix * vec4(uv_shown, 0.0, 1.0);
#else
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  gl_Position = projectionMatrix * seen;
  vec4 nearer = projectionMatrix * vec4(seen.xy, seen.z + (isOrthographic ? 0.004 : -0.001 * seen.z), 1.0);
  gl_Position.z = nearer.z / nearer.w * gl_Position.w;
#endif
}
