// Follows place.glsl. The model as it stands, or laid flat on its UVs.
in vec2 uv_shown;

void main() {
#ifdef FLAT
  gl_Position = projectionMatrix * modelViewMatrix * vec4(uv_shown, 0.0, 1.0);
#else
  vec4 seen = modelViewMatrix * vec4(PLACED(position), 1.0);
  gl_Position = projectionMatrix * seen;
  gl_Position.z = depthInFrontOf(seen) * gl_Position.w;
#endif
}
