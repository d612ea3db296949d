// Places on the floor are in radii of the scene, from under its centre. A silhouette is as caster.frag.glsl writes it.
uniform float sceneHeight;

const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// The contact shadow's texture reaches this far, and has most of its texels near the middle.
const float CONTACT_EXTENT = 2.5;
const float CONTACT_WARP = 1.0 - 1.0 / (CONTACT_EXTENT * CONTACT_EXTENT);

vec2 contactUvOf(vec2 onFloor) {
  return 0.5 + 0.5 * onFloor * inversesqrt(1.0 + CONTACT_WARP * onFloor * onFloor);
}

vec2 floorAtContactUv(vec2 uv) {
  vec2 centred = 2.0 * uv - 1.0;
  return centred * inversesqrt(1.0 - CONTACT_WARP * centred * centred);
}

vec2 silhouetteUvOf(mat4 floorToSilhouette, vec2 onFloor) {
  return 0.5 + 0.5 * (floorToSilhouette * vec4(onFloor.x, 0.0, onFloor.y, 1.0)).xy;
}

