uniform sampler2D contactShadow, castShadow;
uniform mat4 floorToSunward;
uniform float castDarkness;
// The size of a picture at whose border it fades, or 0, and the part of that which is drawn now.
uniform vec2 pictureSize;
uniform vec4 tile;
in vec2 onFloor;
in vec3 clipPlace;

const float CONTACT_DARKNESS = 0.85, BORDER = 0.06;

float borderFade() {
  if (pictureSize.x == 0.0) return 1.0;
  vec2 pixel = tile.xy + tile.zw * (0.5 + vec2(0.5, -0.5) * clipPlace.xy / clipPlace.z);
  vec2 inside = smoothstep(0.0, BORDER * min(pictureSize.x, pictureSize.y), min(pixel, pictureSize - pixel) - 0.5);
  return inside.x * inside.y;
}

void main() {
  float away = length(onFloor);
  float hidden = textureLod(contactShadow, contactUvOf(onFloor), 0.0).r;
  // The faintest part is left out, so that it is a shadow under the model and not a haze over the picture.
  float ofSky = CONTACT_DARKNESS * hidden * hidden / (hidden + 0.06);
  ofSky *= 1.0 - smoothstep(0.5 * CONTACT_EXTENT, CONTACT_EXTENT, away);
  float ofSun = castDarkness * textureLod(castShadow, silhouetteUvOf(floorToSunward, onFloor), 0.0).r;
  ofSun *= 1.0 - smoothstep(1.0, EXTENT, away);
  gl_FragColor = vec4(vec3(0.0), borderFade() * (1.0 - (1.0 - ofSky) * (1.0 - ofSun)));
}
