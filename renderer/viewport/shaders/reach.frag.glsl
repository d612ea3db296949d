uniform sampler2D map;
uniform float stripePixels;
in vec2 texel;

// Light and dark stripes show on any paint, and cannot be taken for one.
void main() {
  float wave = abs(fract((gl_FragCoord.x + gl_FragCoord.y) / stripePixels) - 0.5);
  vec4 stripe = mix(vec4(0.09, 0.09, 0.11, 0.45), vec4(1.0, 0.71, 0.33, 0.85), smoothstep(0.15, 0.3, wave));
  gl_FragColor = vec4(stripe.rgb, stripe.a * texture(map, texel).r);
}
