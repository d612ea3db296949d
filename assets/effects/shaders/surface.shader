// The vertex shader that the gallery shares. It hands on the surface in world space.

#include <shaders/shaders.inc>

VERTEX_MAIN
{
  float4 world = mul( g_transform_localToWorld, float4( i_position, 1.0 ) );
  v_position = world.xyz;
  v_normal = mul( g_transform_localToWorld, float4( i_normal, 0.0 ) ).xyz;
  v_uv = i_uv;
  o_position = project( world );
}
