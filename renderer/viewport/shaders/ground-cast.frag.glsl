// The scene's silhouette from the sun. Each channel has the casters of one height, and is blurred by its own amount.
uniform sampler2D sunward;
uniform vec4 blurs;
in vec2 place;

const int TAPS = 8;

void main() {
  vec4 levels = log2(0.8 * blurs * float(textureSize(sunward, 0).x));
  float sum = 0.0;
  vec2 turn = vec2(1.0, 0.0);
  for (int tap = 0; tap < TAPS; tap++, turn = GOLDEN_TURN * turn) {
    vec2 offset = turn * sqrt((float(tap) + 0.5) / float(TAPS));
    for (int band = 0; band < 4; band++) sum += textureLod(sunward, place + blurs[band] * offset, levels[band])[band];
  }
  // Two casters in a row make it no darker, and the limit is met gently so that it draws no line.
  float stopped = min(sum / float(TAPS), 1.2);
  gl_FragColor = vec4(stopped - 1.25 * pow(max(stopped - 0.8, 0.0), 2.0));
}
