// Follows place.glsl. It lies over the surface, by the share LIFT of the way to where the wireframe is drawn.
in vec2 MARK_UV;
uniform mat3 uvTransform;
out vec2 texel;

void main() {
  texel = imageUv(uvTransform, MARK_UV);
  vec4 seen = modelViewMatrix * vec4(PLACED(position), 1.0);
  gl_Position = projectionMatrix * seen;
  gl_Position.z = mix(gl_Position.z, depthInFrontOf(seen) * gl_Position.w, LIFT);
}
