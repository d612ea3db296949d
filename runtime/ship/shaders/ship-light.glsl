// The ship shader of docs/viewer.md.
uniform vec3 specularColour;
uniform float specularPower;

#if defined(SHADOWED) && !defined(LOOSE)
uniform sampler2D shadowDepths;
uniform mat4 worldToShadow;

float sunlight() {
  float facing = dot(unit(gl_FrontFacing ? worldNormal : -worldNormal), toLight);
  return sunlightAt(shadowDepths, (worldToShadow * vec4(worldPosition, 1.0)).xyz, facing);
}
#else
#define sunlight() 1.0
#endif

vec3 reflected(Surface surface, inout float alpha) {
  vec3 sun = lightColour * sunlight();
  float facing = dot(surface.normal, toLight);
  float mirrored = clamp(dot(surface.normal, halfway(surface)), 1e-6, 1.0);
  float highlight = pow(mirrored, specularPower) * smoothstep(0.0, 0.1, facing);
  vec3 specular = SAMPLE(SPECULAR, WHITE).rgb * (1.0 - surface.soil) * specularColour;
  vec3 light = mix(ambientColour + sun * max(facing, 0.0), vec3(1.0), selfIllumination);
  vec3 lamps = underFileLights(surface, specular, specularPower);
  return surface.ao * (surface.albedo * light + specular * sun * highlight + lamps);
}
