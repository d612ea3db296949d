// The mean of 4 by 4 texels, which between them have looked in every direction.
uniform sampler2D source;
in vec2 place;

void main() {
  vec2 texel = 1.0 / vec2(textureSize(source, 0));
  // Five texels across, with half of each outer one, so that nothing shifts.
  const vec3 OFFSETS = vec3(-4.0 / 3.0, 0.0, 4.0 / 3.0), WEIGHTS = vec3(0.375, 0.25, 0.375);
  vec4 sum = vec4(0.0);
  for (int y = 0; y < 3; y++)
    for (int x = 0; x < 3; x++)
      sum += WEIGHTS[x] * WEIGHTS[y] * textureLod(source, place + texel * vec2(OFFSETS[x], OFFSETS[y]), 0.0);
  gl_FragColor = sum;
}
