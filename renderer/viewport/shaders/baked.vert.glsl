// Follows place.glsl. It lies short of where the wireframe and the marks are drawn, so that those show over it.
in vec2 uv_baked;
out vec2 texel;

void main() {
  texel = vec2(uv_baked.x, 1.0 - uv_baked.y);
  vec4 seen = modelViewMatrix * vec4(PLACED(position), 1.0);
  gl_Position = projectionMatrix * seen;
  gl_Position.z = mix(gl_Position.z, depthInFrontOf(seen) * gl_Position.w, 0.25);
}
