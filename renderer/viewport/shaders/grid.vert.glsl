uniform vec2 origin;
uniform float cellsPerUnit;

out vec2 fromCentre;
out vec2 cell;

void main() {
  fromCentre = position.xz;
  cell = origin + position.xz * cellsPerUnit;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
