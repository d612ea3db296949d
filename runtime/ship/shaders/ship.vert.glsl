// Every slot has a UV attribute of its own, so one program serves any choice of UV sets.
#ifdef MAPPED
in vec2 uv_diffuse, uv_misc, uv_ao, uv_normal, uv_specular, uv_emissive, uv_opacity, uv_metalrough;
// Zero where there is none, which turns the normal map off.
in vec4 map_tangent;
uniform mat3 uvTransforms[SLOT_COUNT];
out vec2 slotUv[SLOT_COUNT];
out vec4 worldTangent;
#endif

#if defined(INSPECTED) || defined(PROBED)
in vec2 uv_shown;
out vec2 shownUv;
flat out int vertexNumber;
#endif

#if defined(INSPECTED) || defined(VERTEX_COLOURS)
in vec3 color;
out vec3 vertexColour;
#endif

out vec3 worldPosition;
out vec3 worldNormal;
// The picture and the pixel probe must agree on which surface is in front.
invariant gl_Position;

#define PLACE(slot, source) slotUv[slot] = imageUv(uvTransforms[slot] * vec3(source, 1.0))

// Images are stored top row first, and v = 0 is their bottom.
vec2 imageUv(vec3 placed) {
  return vec2(placed.x, 1.0 - placed.y);
}

void main() {
#ifdef MAPPED
  PLACE(DIFFUSE, uv_diffuse);
  PLACE(MISC, uv_misc);
  PLACE(AO, uv_ao);
  PLACE(NORMAL, uv_normal);
  PLACE(SPECULAR, uv_specular);
  PLACE(EMISSIVE, uv_emissive);
  PLACE(OPACITY, uv_opacity);
  PLACE(METALROUGH, uv_metalrough);
  worldTangent = map_tangent;
#endif
#if defined(INSPECTED) || defined(PROBED)
  shownUv = uv_shown;
  vertexNumber = gl_VertexID;
#endif
#if defined(INSPECTED) || defined(VERTEX_COLOURS)
  vertexColour = color;
#endif

  // The model matrix only moves and scales evenly, so directions need no transform.
  worldPosition = (modelMatrix * vec4(position, 1.0)).xyz;
  worldNormal = normal;
  gl_Position = projectionMatrix * (viewMatrix * vec4(worldPosition, 1.0));
}
