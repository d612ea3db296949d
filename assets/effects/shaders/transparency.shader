#include <shaders/shaders.inc>

Colour( g_glassColor, "Glass colour", 0.35, 0.8, 1.0 );
Slider( g_opacity, "Opacity", 0.22, 0.0, 1.0 );
Slider( g_edgeOpacity, "Opacity at the edge", 0.85, 0.0, 1.0 );
Map( g_diffuseTexture );

FRAGMENT_MAIN
{
  float3 normal = normalize( v_normal );
  float rim = pow( rimAt( v_position, normal ), 2.5 );
  float highlight = highlightAt( v_position, normal, 90.0 );
  float detail = 0.45 + 0.75 * brightnessOf( ReadMap( g_diffuseTexture, v_uv ).rgb );
  float3 glass = g_glassColor * detail * ( 0.7 + 0.5 * abs( dot( normal, g_toLight ) ) );
  o_colour = float4( glass + 0.4 * rim + highlight, saturate( lerp( g_opacity, g_edgeOpacity, rim ) + 0.7 * highlight ) );
}
