uniform vec4 ink;

void main() {
  gl_FragColor = ink;
}
