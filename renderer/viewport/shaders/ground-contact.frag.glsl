// How much of the sky is hidden from a place on the floor. The scene is taken to be solid between its lowest and highest
// surface. Along each direction, 24 bits stand for bands of the sky that give the floor equal light. Green is
// that share times the distance of what hides it.
uniform sampler2D overhead;
uniform mat4 floorToOverhead;
in vec2 place;

const int DIRECTIONS = 3, STEPS = 14;
const float NEAREST = 0.008, FARTHEST = 1.0, BANDS = 24.0;
const float GROWTH = pow(FARTHEST / NEAREST, 1.0 / float(STEPS));
const int BAYER[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

uint bandsBelow(float height, float away, float jitter) {
  return (1u << uint(BANDS * height * height / (height * height + away * away + 1e-12) + jitter)) - 1u;
}

float shareOf(uint bands) {
  bands -= (bands >> 1) & 0x555555u;
  bands = (bands & 0x333333u) + ((bands >> 2) & 0x333333u);
  return float((((bands + (bands >> 4)) & 0x0f0f0fu) * 0x01010101u) >> 24) / BANDS;
}

void main() {
  vec2 onFloor = floorAtContactUv(place);
  ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
  float rank = float(BAYER[4 * cell.y + cell.x]) + 0.5;
  vec2 start = silhouetteUvOf(floorToOverhead, onFloor);
  vec2 hidden = vec2(0.0);
  for (int direction = 0; direction < DIRECTIONS; direction++) {
    float number = rank + 16.0 * float(direction);
    float angle = 6.2831853 * number / float(16 * DIRECTIONS);
    vec2 along = silhouetteUvOf(floorToOverhead, onFloor + vec2(cos(angle), sin(angle))) - start;
    vec2 jitter = fract(number * vec2(0.618034, 0.732051));
    float first = 0.0, inner = 0.0, away = NEAREST * pow(GROWTH, jitter.x);
    // Those behind anything, and behind what is solid. `veil` is how much light the rest stops.
    uint bands = 0u, solid = 0u;
    float veil = 0.0;
    for (int taken = 0; taken < STEPS; taken++, inner = away, away *= GROWTH) {
      vec4 texel = textureLod(overhead, start + away * along, 0.0);
      float lowest = sceneHeight * (1.0 - texel.g) * (1.0 - texel.g);
      // What is far off sinks away, so that the shadow has no rim.
      float highest = sceneHeight * texel.r * texel.r * (1.0 - smoothstep(0.0, FARTHEST, away));
      if (bands == 0u) first = max(away, lowest);
      uint behind = bandsBelow(highest, inner, jitter.y) & ~bandsBelow(lowest, away, jitter.y);
      bands |= behind;
      if (texel.b > 0.9) solid |= behind;
      else veil = max(veil, texel.b);
    }
    hidden += mix(shareOf(solid), shareOf(bands), veil) * vec2(1.0, first);
  }
  gl_FragColor = vec4(hidden / float(DIRECTIONS), 0.0, 1.0);
}
