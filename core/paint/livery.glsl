// Red in the mask is the primary colour, green the secondary, and blue the dirt. All colours are linear.
vec3 painted(vec3 base, vec3 mask, bool isCoverage, vec3 first, vec3 second, vec3 soilColour, float soiling) {
  // A coverage mask says how much of a texel is white paint. Only that much is tinted, so filtering leaves no pale fringe.
  float covered = mask.r + mask.g;
  vec3 team = (mask.r * first + mask.g * second) / max(covered, 0.0001);
  vec3 clean = base + min(base, covered) * (team - 1.0);
  if (!isCoverage) clean = base * (1.0 + mask.r * (first - 1.0)) * (1.0 + mask.g * (second - 1.0));
  return mix(clean, soilColour, mask.b * soiling);
}
