#include <shaders/shaders.inc>

Colour( g_firstColor, "First colour", 1.0, 0.42, 0.16 );
Colour( g_secondColor, "Second colour", 0.12, 0.68, 1.0 );
Slider( g_period, "Seconds a cycle", 4.0, 0.25, 12.0 );
Slider( g_detail, "Texture detail", 0.8, 0.0, 1.0 );
Map( g_diffuseTexture );

FRAGMENT_MAIN
{
  float3 normal = normalize( v_normal );
  float wave = 0.5 - 0.5 * cos( 6.2831853 * g_elapsedSecondCount_simulationTime / g_period );
  float share = smoothstep( 0.25, 0.75, wave );
  float3 paint = lerp( g_firstColor, g_secondColor, share );
  float3 glow = lerp( g_secondColor, g_firstColor, share );

  float detail = lerp( 1.0, 0.2 + 1.1 * brightnessOf( ReadMap( g_diffuseTexture, v_uv ).rgb ), g_detail );
  float light = 0.38 + 0.72 * saturate( dot( normal, g_toLight ) );
  float3 colour = paint * detail * light + 0.55 * glow * pow( rimAt( v_position, normal ), 4.0 );
  o_colour = float4( colour + 0.35 * highlightAt( v_position, normal, 48.0 ), 1.0 );
}
