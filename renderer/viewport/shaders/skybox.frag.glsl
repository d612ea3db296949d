// Follows display.glsl.
uniform samplerCube sky;
uniform vec3 grey;

in vec3 direction;

void main() {
#ifdef HAS_SKY
  gl_FragColor = vec4(displayed(texture(sky, direction).rgb), 1.0);
#else
  gl_FragColor = vec4(isBehindGlass ? sRGBTransferEOTF(vec4(grey, 1.0)).rgb / toneMappingExposure : grey, 1.0);
#endif
}
