#include <shaders/shaders.inc>

Colour( g_litColor, "Lit colour", 1.15, 1.1, 1.0 );
Colour( g_shadeColor, "Shade colour", 0.5, 0.52, 0.78 );
Slider( g_bands, "Bands of light", 3.0, 2.0, 8.0 );
Map( g_diffuseTexture );

FRAGMENT_MAIN
{
  float3 normal = normalize( v_normal );
  float last = floor( g_bands ) - 1.0;
  float band = min( floor( saturate( dot( normal, g_toLight ) ) * ( last + 1.0 ) ), last ) / last;
  float3 colour = ReadMap( g_diffuseTexture, v_uv ).rgb * lerp( g_shadeColor, g_litColor, band );
  o_colour = float4( colour + 0.25 * step( 0.6, highlightAt( v_position, normal, 80.0 ) ), 1.0 );
}
