// One triangle that covers the screen, at the far plane.
uniform mat4 unproject;
uniform mat3 worldToSky;

out vec3 direction;

void main() {
  direction = worldToSky * ((unproject * vec4(position.xy, 0.0, 1.0)).xyz * mat3(viewMatrix));
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
