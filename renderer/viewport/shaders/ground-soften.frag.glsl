// Blurs the contact shadow by the distance of what casts it, which hides the streaks of single directions.
uniform sampler2D streaky;
in vec2 place;

const int TAPS = 20;
const float SPREAD = 0.45;

void main() {
  vec2 onFloor = floorAtContactUv(place);
  // Faint streaks count as far off.
  vec2 hidden = textureLod(streaky, place, 0.0).rg + vec2(0.02, 0.006);
  vec2 turn = vec2(SPREAD * hidden.y / hidden.x, 0.0);
  float sum = 0.0;
  for (int tap = 0; tap < TAPS; tap++, turn = GOLDEN_TURN * turn)
    sum += textureLod(streaky, contactUvOf(onFloor + turn * sqrt((float(tap) + 0.5) / float(TAPS))), 0.0).r;
  // The faintest part is left out, so that it is a shadow under the model and not a haze over the picture.
  gl_FragColor = vec4(sum * sum / (sum + 0.06 * float(TAPS)) / float(TAPS));
}
