// Red in the mask is the primary colour, green the secondary, and blue the dirt. All colours are linear.
// engine-shaders.ts copies the body into other languages, so it uses only what they all have.
vec3 painted(vec3 base, vec3 mask, bool isCoverage, vec3 primary, vec3 secondary, vec3 dirtColor, float dirt) {
  // A made mask says how much of a texel is white paint. Only that much is tinted, so edges get no pale fringe.
  float covered = mask.r + mask.g;
  vec3 team = (mask.r * primary + mask.g * secondary) / max(covered, 0.0001);
  vec3 tinted = base + min(base, covered) * (team - 1.0);
  // Any other mask multiplies the whole texel.
  vec3 multiplied = base * (1.0 + mask.r * (primary - 1.0)) * (1.0 + mask.g * (secondary - 1.0));
  return mix(isCoverage ? tinted : multiplied, dirtColor, mask.b * dirt);
}
