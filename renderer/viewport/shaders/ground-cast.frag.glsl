// The scene's silhouette from the sun, blurred by how far its casters are from the floor.
uniform sampler2D sunward;
uniform float sunHeight;
in vec2 place;

// The sun's is a tangent. The others are shares of the silhouette's side.
const float SUN_RADIUS = 0.09, LEAST_BLUR = 0.003, MOST_BLUR = 0.045;
const int TAPS = 12;

vec4 meanAround(vec2 centre, float width) {
  return textureLod(sunward, centre, log2(width * float(textureSize(sunward, 0).x)));
}

void main() {
  gl_FragColor = vec4(0.0);
  float blur = MOST_BLUR;
  // Each pass looks only as far as the casters that the last one found would blur.
  for (int pass = 0; pass < 3; pass++) {
    vec4 near = meanAround(place, 2.0 * blur);
    if (near.a == 0.0) return;
    float root = max(1.0 - near.g / near.a, 0.0);
    blur = clamp(SUN_RADIUS * root * root / sunHeight, LEAST_BLUR, MOST_BLUR);
  }
  vec2 turn = vec2(blur, 0.0);
  for (int tap = 0; tap < TAPS; tap++, turn = GOLDEN_TURN * turn)
    gl_FragColor += meanAround(place + turn * sqrt((float(tap) + 0.5) / float(TAPS)), 0.6 * blur).b / float(TAPS);
}
