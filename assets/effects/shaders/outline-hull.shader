// Pushes each vertex out along its normal as the picture shows it, so the line is as wide on a model of any size.

#include <shaders/shaders.inc>

Slider( g_outlineWidth, "Outline (% of the height)", 0.5, 0.0, 3.0 );

VERTEX_MAIN
{
  float4 world = mul( g_transform_localToWorld, float4( i_position, 1.0 ) );
  float4 normal = mul( g_transform_localToWorld, float4( i_normal, 0.0 ) );
  float4 projected = project( world );
  float4 change = project( normal );
  float2 outwards = ( change.xy - change.w * projected.xy / projected.w ) * g_viewportSize;
  float pixels = 0.01 * g_outlineWidth * g_viewportSize.y;
  projected.xy += 2.0 * pixels * projected.w * outwards / ( max( length( outwards ), 1e-12 ) * g_viewportSize );

  v_position = world.xyz;
  v_normal = normal.xyz;
  v_uv = i_uv;
  o_position = projected;
}
