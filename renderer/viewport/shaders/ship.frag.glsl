// The ship shader of docs/viewer.md. Colours are linear until the last line.
uniform sampler2D maps[SLOT_COUNT];
uniform bool hasMap[SLOT_COUNT];
uniform vec3 diffuseColour, emissiveColour;
uniform float selfIllumination, occlusionStrength;
uniform bool opacityIsAlpha;

uniform int view;
uniform vec3 primary, secondary, dirtColour, lightColour, ambientColour, specularColour, toLight;
uniform float dirt, specularPower;
uniform bool alphaMask;

in vec2 slotUv[SLOT_COUNT];
in vec2 firstUv;
in vec3 worldPosition;
in vec3 worldNormal;
in vec4 worldTangent;

#define SAMPLE(slot, neutral) (hasMap[slot] ? texture(maps[slot], slotUv[slot]) : neutral)

const vec4 WHITE = vec4(1.0);
const vec4 BLACK = vec4(0.0, 0.0, 0.0, 1.0);

vec3 surfaceNormal() {
  vec3 normal = worldNormal;
  if (hasMap[NORMAL] && worldTangent.w != 0.0) {
    vec3 bent = texture(maps[NORMAL], slotUv[NORMAL]).xyz * 2.0 - 1.0;
    // MikkTSpace asks for the interpolated vectors as they are, not normalised.
    vec3 bitangent = worldTangent.w * cross(worldNormal, worldTangent.xyz);
    normal = bent.x * worldTangent.xyz + bent.y * bitangent + bent.z * worldNormal;
  }
  return normalize(gl_FrontFacing ? normal : -normal);
}

float occlusion() {
  return clamp(1.0 - occlusionStrength * (1.0 - SAMPLE(AO, WHITE).r), 0.0, 1.0);
}

vec3 lit() {
  vec4 diffuse = SAMPLE(DIFFUSE, vec4(diffuseColour, 1.0));
  vec4 opacity = SAMPLE(OPACITY, WHITE);
  vec3 misc = SAMPLE(MISC, BLACK).rgb;
  vec3 specular = SAMPLE(SPECULAR, WHITE).rgb;
  vec3 emissive = SAMPLE(EMISSIVE, vec4(emissiveColour, 1.0)).rgb;
  vec3 normal = surfaceNormal();
  float ao = occlusion();
  if (alphaMask && min(diffuse.a, opacityIsAlpha ? opacity.a : opacity.r) < 0.5) discard;

  vec3 albedo = diffuse.rgb * mix(vec3(1.0), primary, misc.r) * mix(vec3(1.0), secondary, misc.g);
  float soil = misc.b * dirt;
  albedo = mix(albedo, dirtColour, soil);

  vec3 backwards = vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z);
  vec3 toEye = isOrthographic ? backwards : normalize(cameraPosition - worldPosition);
  float facing = dot(normal, toLight);
  float mirrored = dot(normal, toLight + toEye) / max(length(toLight + toEye), 1e-6);
  float highlight = pow(clamp(mirrored, 1e-6, 1.0), specularPower) * smoothstep(0.0, 0.1, facing);

  vec3 light = mix(ambientColour + lightColour * max(facing, 0.0), vec3(1.0), selfIllumination);
  return ao * (albedo * light + specular * (1.0 - soil) * specularColour * lightColour * highlight) + emissive;
}

vec3 shown() {
  switch (view) {
    case VIEW_DIFFUSE:
      return sRGBTransferOETF(SAMPLE(DIFFUSE, vec4(diffuseColour, 1.0))).rgb;
    case VIEW_MISC:
      return SAMPLE(MISC, BLACK).rgb;
    case VIEW_AMBIENT:
      return vec3(occlusion());
    case VIEW_NORMALS:
      return surfaceNormal() * 0.5 + 0.5;
    case VIEW_TEXCOORDS:
      return vec3(fract(firstUv), 0.0);
  }
  return sRGBTransferOETF(vec4(lit(), 1.0)).rgb;
}

void main() {
  gl_FragColor = vec4(shown(), 1.0);
}
