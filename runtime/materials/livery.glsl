// Red in the misc map is the primary colour, green the secondary, and blue the dirt.
vec3 painted(vec3 diffuse, vec3 misc, vec3 first, vec3 second, vec3 soilColour, float soiling) {
  vec3 clean = diffuse * mix(vec3(1.0), first, misc.r) * mix(vec3(1.0), second, misc.g);
  return mix(clean, soilColour, misc.b * soiling);
}
