// Every slot has a UV attribute of its own, so one program serves any choice of UV sets.
in vec2 uv_diffuse, uv_misc, uv_ao, uv_normal, uv_specular, uv_emissive, uv_opacity, uv_metalrough, uv_shown;
in vec4 tangent;
in vec3 color;

uniform mat3 uvTransforms[SLOT_COUNT];

out vec2 slotUv[SLOT_COUNT];
out vec2 shownUv;
out vec3 worldPosition;
out vec3 worldNormal;
out vec4 worldTangent;
out vec3 vertexColour;
flat out int vertexNumber;

#define PLACE(slot, source) slotUv[slot] = imageUv(uvTransforms[slot] * vec3(source, 1.0))

// Images are stored top row first, and v = 0 is their bottom.
vec2 imageUv(vec3 placed) {
  return vec2(placed.x, 1.0 - placed.y);
}

void main() {
  PLACE(DIFFUSE, uv_diffuse);
  PLACE(MISC, uv_misc);
  PLACE(AO, uv_ao);
  PLACE(NORMAL, uv_normal);
  PLACE(SPECULAR, uv_specular);
  PLACE(EMISSIVE, uv_emissive);
  PLACE(OPACITY, uv_opacity);
  PLACE(METALROUGH, uv_metalrough);
  shownUv = uv_shown;
  vertexColour = color;
  vertexNumber = gl_VertexID;

  // The model matrix only moves and scales evenly, so directions need no transform.
  worldPosition = (modelMatrix * vec4(position, 1.0)).xyz;
  worldNormal = normal;
  worldTangent = tangent;
  gl_Position = projectionMatrix * viewMatrix * vec4(worldPosition, 1.0);
}
