// One triangle that covers the screen, at the far plane.
uniform vec2 halfView;

out vec3 direction;

void main() {
  direction = vec3(position.xy * halfView, -1.0) * mat3(viewMatrix);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
