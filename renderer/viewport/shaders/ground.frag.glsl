uniform sampler2D contactShadow, castShadow;
uniform mat4 floorToSunward;
uniform float castDarkness;
in vec2 onFloor;

const float CONTACT_DARKNESS = 0.85;

void main() {
  float away = length(onFloor);
  float hidden = textureLod(contactShadow, contactUvOf(onFloor), 0.0).r;
  // The faintest part is left out, so that it is a shadow under the model and not a haze over the picture.
  float ofSky = CONTACT_DARKNESS * hidden * hidden / (hidden + 0.06);
  ofSky *= 1.0 - smoothstep(0.5 * CONTACT_EXTENT, CONTACT_EXTENT, away);
  float ofSun = castDarkness * textureLod(castShadow, silhouetteUvOf(floorToSunward, onFloor), 0.0).r;
  ofSun *= 1.0 - smoothstep(1.0, EXTENT, away);
  gl_FragColor = vec4(vec3(0.0), 1.0 - (1.0 - ofSky) * (1.0 - ofSun));
}
