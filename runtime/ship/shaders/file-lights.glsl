// The lights of the model's own file, which fall off as three.js's do. FILE_LIGHTS is how many there may be.
#ifdef FILE_LIGHTS
// Three for each light. Its place, and its range: 0 for no end, and under 0 for a directional one. Its colour, and the
// cosine at which its cone starts to fade. Its axis, backwards, and the cosine at which the cone ends.
uniform vec4 fileLights[3 * FILE_LIGHTS];
uniform int fileLightCount;
uniform float nearestLightSquared;

vec3 fileLightAt(int number, vec3 point, out vec3 towards) {
  vec4 place = fileLights[3 * number], colour = fileLights[3 * number + 1], axis = fileLights[3 * number + 2];
  towards = axis.xyz;
  if (place.w < 0.0) return colour.rgb;
  vec3 way = place.xyz - point;
  towards = unit(way);
  float squared = dot(way, way);
  float share = place.w > 0.0 ? squared / (place.w * place.w) : 0.0;
  float fade = max(1.0 - share * share, 0.0);
  float cone = smoothstep(axis.w, max(colour.w, axis.w + 1e-6), dot(towards, axis.xyz));
  return colour.rgb * cone * fade * fade / max(squared, nearestLightSquared);
}
#endif

// Each adds what the sun would, in the ship shader's formula.
vec3 underFileLights(Surface surface, vec3 specular, float power) {
  vec3 sum = vec3(0.0);
#ifdef FILE_LIGHTS
  for (int number = 0; number < fileLightCount; number++) {
    vec3 towards;
    vec3 light = fileLightAt(number, worldPosition, towards);
    float facing = dot(surface.normal, towards);
    float mirrored = clamp(dot(surface.normal, unit(towards + surface.toEye)), 1e-6, 1.0);
    float highlight = pow(mirrored, power) * smoothstep(0.0, 0.1, facing);
    sum += light * (surface.albedo * max(facing, 0.0) * (1.0 - selfIllumination) + specular * highlight);
  }
#endif
  return sum;
}
