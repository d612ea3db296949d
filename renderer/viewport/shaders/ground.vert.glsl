out vec2 onFloor;
out vec3 clipPlace;

void main() {
  onFloor = position.xz;
  // From above, it lies behind all that stands on it. So it is drawn at the far plane, where nothing clips it.
  gl_Position = (projectionMatrix * modelViewMatrix * vec4(position, 1.0)).xyww;
  clipPlace = gl_Position.xyw;
}
