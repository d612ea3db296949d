in vec2 fromCentre;
in vec2 cell;

// Lines one pixel wide, which fade out before they crowd into a haze.
float lines(vec2 place) {
  vec2 perPixel = max(fwidth(place), 1e-6);
  vec2 pixelsAway = abs(fract(place - 0.5) - 0.5) / perPixel;
  vec2 strength = (1.0 - min(pixelsAway, 1.0)) * (1.0 - smoothstep(0.08, 0.3, perPixel));
  return max(strength.x, strength.y);
}

void main() {
  float fade = 1.0 - smoothstep(0.3, 1.0, length(fromCentre));
  gl_FragColor = vec4(vec3(1.0), fade * max(0.06 * lines(cell), 0.16 * lines(cell / 10.0)));
}
