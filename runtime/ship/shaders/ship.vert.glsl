// Follows place.glsl.
#ifdef MAPPED
// One for each UV set that the material reads, so the program does not depend on which sets those are.
in vec2 UV_ATTRIBUTES;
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

#if defined(INSTANCED) && defined(PROBED)
in float place_node;
flat out float nodeNumber;
#endif

#if defined(INSPECTED) || defined(VERTEX_COLOURS)
in vec4 color;
out vec4 vertexColour;
#endif

#ifdef POINTS
// Across, in the units of the stored vertices.
in float point_size;
// The centre and the radius of a cloud that darkens with depth. The radius is 0 for any other.
in vec4 point_sphere;
uniform float viewportHeight;
out float pointPixels, pointShade;
#endif

out vec3 worldPosition;
out vec3 worldNormal;
// The picture and the pixel probe must agree on which surface is in front.
invariant gl_Position;

#define MAP(slot) slotUv[slot] = imageUv(uvTransforms[slot], sources[slot])

#ifdef INSTANCED
vec3 unit(vec3 vector) {
  return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

void turnDirections() {
  float side = sign(modelMatrix[0].x);
  vec3 x = instanceMatrix[0].xyz, y = instanceMatrix[1].xyz, z = instanceMatrix[2].xyz;
  // A normal goes by the cofactors, which keep it square to the surface under uneven scale.
  worldNormal = side * unit(mat3(cross(y, z), cross(z, x), cross(x, y)) * worldNormal);
#ifdef MAPPED
  worldTangent = side * vec4(unit(mat3(x, y, z) * worldTangent.xyz), worldTangent.w);
#endif
}
#endif

void main() {
#ifdef MAPPED
  vec2 sources[SLOT_COUNT] = vec2[](UV_OF_SLOTS);
  MAP(DIFFUSE);
  MAP(MISC);
  MAP(AO);
  MAP(NORMAL);
  MAP(SPECULAR);
  MAP(EMISSIVE);
  MAP(OPACITY);
  MAP(METALROUGH);
  MAP(ROUGHNESS);
  MAP(METALNESS);
  worldTangent = map_tangent;
#endif
#if defined(INSPECTED) || defined(PROBED)
  shownUv = uv_shown;
#ifdef LOOSE
  vertexNumber = -1;
#else
  vertexNumber = gl_VertexID;
#endif
#endif
#if defined(INSTANCED) && defined(PROBED)
  nodeNumber = place_node;
#endif
#if defined(INSPECTED) || defined(VERTEX_COLOURS)
  vertexColour = color;
#endif

  // The model matrix only moves and scales evenly, so it turns no direction.
  worldPosition = (modelMatrix * vec4(PLACED(position), 1.0)).xyz;
  worldNormal = normal;
#ifdef INSTANCED
  turnDirections();
#endif
  vec4 seen = viewMatrix * vec4(worldPosition, 1.0);
  gl_Position = projectionMatrix * seen;
#ifdef POINTS
  float scale = abs(modelMatrix[0].x) * length(instanceMatrix[0].xyz);
  float across = scale * point_size;
  float nearness = seen.z - (modelViewMatrix * vec4(PLACED(point_sphere.xyz), 1.0)).z;
  pointShade = point_sphere.w > 0.0 ? clamp(0.7 + 0.6 * nearness / (scale * point_sphere.w), 0.5, 1.2) : 1.0;
  gl_PointSize = pointPixels = clamp(0.5 * viewportHeight * projectionMatrix[1].y * across / gl_Position.w, 2.0, 32.0);
#endif
}
