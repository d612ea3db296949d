// Follows place.glsl. It lies over the surface, and over a baked map on that.
in vec2 uv_reach;
uniform mat3 uvTransform;
out vec2 texel;

void main() {
  vec3 placed = uvTransform * vec3(uv_reach, 1.0);
  texel = vec2(placed.x, 1.0 - placed.y);
  vec4 seen = modelViewMatrix * vec4(PLACED(position), 1.0);
  gl_Position = projectionMatrix * seen;
  gl_Position.z = mix(gl_Position.z, depthInFrontOf(seen) * gl_Position.w, 0.3);
}
