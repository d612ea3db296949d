uniform sampler2D map;
uniform bool isGrey, isMask;
uniform float strength;
in vec2 texel;

void main() {
  vec3 stored = texture(map, texel).rgb;
  // A few missed texels must show from afar too, where the mipmaps thin them out.
  if (isMask) gl_FragColor = vec4(1.0, 0.1, 0.1, smoothstep(0.02, 0.3, stored.r));
  else gl_FragColor = vec4(1.0 - strength * (1.0 - (isGrey ? stored.rrr : stored)), 1.0);
}
