// Blurs the contact shadow by the distance of what casts it, which hides the streaks of single directions.
uniform sampler2D source;
in vec2 place;

const int TAPS = 16;
const float SPREAD = 0.4, LEAST_BLUR = 0.012;

void main() {
  vec2 onFloor = floorAtContactUv(place);
  // Faint streaks count as far off.
  vec2 hidden = textureLod(source, place, 0.0).rg + vec2(0.03, 0.009);
  vec2 turn = vec2(max(SPREAD * hidden.y / hidden.x, LEAST_BLUR), 0.0);
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < TAPS; tap++, turn = GOLDEN_TURN * turn)
    sum += textureLod(source, contactUvOf(onFloor + turn * sqrt((float(tap) + 0.5) / float(TAPS))), 0.0);
  gl_FragColor = sum / float(TAPS);
}
