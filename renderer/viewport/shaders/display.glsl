// From linear light to what the screen is sent.
#include <tonemapping_pars_fragment>

uniform int toneCurve;

vec3 toSrgb(vec3 colour) {
  return sRGBTransferOETF(vec4(colour, 1.0)).rgb;
}

vec3 displayed(vec3 light) {
  if (toneCurve == TONE_NEUTRAL) return toSrgb(NeutralToneMapping(light));
  if (toneCurve == TONE_ACES) return toSrgb(ACESFilmicToneMapping(light));
  if (toneCurve == TONE_AGX) return toSrgb(AgXToneMapping(light));
  return toSrgb(LinearToneMapping(light));
}
