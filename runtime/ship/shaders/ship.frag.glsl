// Follows display.glsl, surface.glsl and ship-light.glsl.
uniform int view;
uniform bool alphaMask, isBlended;
uniform float alphaCutoff;
uniform vec2 checksAcross;
uniform mat3 checkerTransform;
// The slot whose UV the pixel probe wants, SLOT_COUNT for the shown set, or one more for the place and the node.
uniform int probedSlot;
uniform float materialNumber;

#if defined(INSPECTED) || defined(PROBED)
in vec2 shownUv;
flat in int vertexNumber;
#endif

#if defined(INSTANCED) && defined(PROBED)
flat in float nodeNumber;
#else
const float nodeNumber = -1.0;
#endif

#ifdef POINTS
in float pointPixels, pointShade;

// A disc. Its rim is darker, so that points of one colour stand out from those behind them.
vec3 asDisc(vec3 colour) {
  float outwards = length(2.0 * gl_PointCoord - 1.0);
  if (outwards > 1.0 && pointPixels > 3.0) discard;
  return colour * pointShade * (1.0 - 0.3 * smoothstep(0.55, 1.0, outwards) * smoothstep(3.0, 12.0, pointPixels));
}
#endif

#ifdef INSPECTED
// Lit from the eye, so that no side of the model is dark.
vec3 clay(vec3 colour) {
  return colour * (0.45 + 0.55 * abs(dot(worldNormal == vec3(0.0) ? towardsEye() : unit(worldNormal), towardsEye())));
}

// Checks of equal size in texels, tinted by place so that repeats and mirroring show.
vec3 checker() {
  vec2 uv = (checkerTransform * vec3(shownUv, 1.0)).xy;
  vec2 check = uv * checksAcross;
  vec2 wave = clamp((abs(fract(check / 2.0 + 0.25) - 0.5) - 0.25) * 4.0 / max(fwidth(check), 1e-5), -1.0, 1.0);
  return mix(vec3(fract(uv), 0.75), vec3(1.0), 0.6) * (0.72 + 0.28 * wave.x * wave.y);
}

vec3 inspected(vec3 diffuse) {
  if (view == VIEW_DIFFUSE) return toSrgb(diffuse);
  if (view == VIEW_MISC) return SAMPLE(MISC, BLACK).rgb;
  if (view == VIEW_AMBIENT) return vec3(occlusion());
  if (view == VIEW_ROUGHNESS) return roughnessAndMetalness().xxx;
  if (view == VIEW_METALNESS) return roughnessAndMetalness().yyy;
  if (view == VIEW_NORMALS) return surfaceNormal() * 0.5 + 0.5;
  if (view == VIEW_TEXCOORDS) return vec3(fract(shownUv), 0.0);
  if (view == VIEW_COLORS) return vertexColour.rgb;
  if (view == VIEW_CHECKER) return clay(checker());
  return clay(gl_FrontFacing || view != VIEW_BACKFACES ? vec3(0.72, 0.76, 0.82) : vec3(1.0, 0.15, 0.15));
}
#endif

void main() {
  vec4 diffuse = diffuseWithAlpha();
#ifdef INSPECTED
  gl_FragColor = vec4(inspected(diffuse.rgb), 1.0);
#else
  Surface surface = surfaceOf(diffuse.rgb);
  float alpha = isBlended ? diffuse.a : 1.0;
  vec3 light = reflected(surface, alpha);
#ifdef LOOSE
  // As glTF says, what has no normal is not lit.
  if (worldNormal == vec3(0.0)) light = surface.albedo;
#endif
  light += emissiveFactor * SAMPLE(EMISSIVE, WHITE).rgb;
  gl_FragColor = vec4(displayed(light), alphaMask ? alpha : 1.0);
#ifdef CUTS_HOLES
  if (alphaMask && diffuse.a < alphaCutoff) discard;
#endif
#endif
#ifdef POINTS
  gl_FragColor.rgb = asDisc(gl_FragColor.rgb);
#endif

#ifdef PROBED
  gl_FragColor = vec4(shownUv, float(vertexNumber), materialNumber + 1.0);
#ifdef MAPPED
  for (int slot = 0; slot < SLOT_COUNT; slot++) if (slot == probedSlot) gl_FragColor.xy = slotUv[slot];
#endif
  if (probedSlot > SLOT_COUNT) gl_FragColor = vec4(worldPosition, nodeNumber);
#endif
}
