// From linear light to what the screen is sent.
#include <tonemapping_pars_fragment>

vec3 toSrgb(vec3 colour) {
  return sRGBTransferOETF(vec4(colour, 1.0)).rgb;
}

vec3 displayed(vec3 light) {
  return toSrgb(TONE_CURVE(light));
}
