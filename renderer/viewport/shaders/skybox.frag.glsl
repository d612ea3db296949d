// Follows display.glsl.
uniform samplerCube sky;

in vec3 direction;

void main() {
  gl_FragColor = vec4(displayed(texture(sky, direction).rgb), 1.0);
}
