// From linear light to what the screen is sent.
#include <tonemapping_pars_fragment>

// What glass refracts is drawn first, and stays light.
uniform bool isBehindGlass;

// The curves take powers, which are undefined below 0.
vec3 toSrgb(vec3 colour) {
  return sRGBTransferOETF(vec4(max(colour, 0.0), 1.0)).rgb;
}

vec3 displayed(vec3 light) {
  return isBehindGlass ? max(light, 0.0) : toSrgb(TONE_CURVE(max(light, 0.0)));
}
