/** A project laid out as EAE6320 has it. Its fragment shader is red on Direct3D and green on OpenGL, times g_color. */
export const PROJECT = {
  'Engine/Content/Shaders/shaders.inc': `
#if defined( EAE6320_PLATFORM_GL )
  #version 420
  #define DeclareConstantBuffer( name, id ) layout( std140, binding = id ) uniform name
  #define float4 vec4
  #define float4x4 mat4
#else
  #define DeclareConstantBuffer( name, id ) cbuffer name : register( b##id )
#endif`,
  'Engine/Content/Shaders/Vertex/standard.shader': `#include <Shaders/shaders.inc>
DeclareConstantBuffer( g_constantBuffer_frame, 0 ) {
  float4 g_inserted; float4x4 g_transform_worldToCamera; float4x4 g_transform_cameraToProjected;
};
#if defined( EAE6320_PLATFORM_D3D )
void main( in const float3 i_position : POSITION, out float4 o_position : SV_POSITION ) {
  o_position = mul( g_transform_cameraToProjected, mul( g_transform_worldToCamera, float4( i_position, 1 ) ) );
}
#else
layout( location = 0 ) in vec3 i_position;
void main() { gl_Position = g_transform_cameraToProjected * g_transform_worldToCamera * vec4( i_position, 1 ); }
#endif`,
  'MyGame_/Content/Shaders/Fragment/Tinted.shader': `#include <Shaders/shaders.inc>
DeclareConstantBuffer( g_constantBuffer_material, 1 ) { float4 g_color; };
#if defined( EAE6320_PLATFORM_D3D )
void main( out float4 o_color : SV_TARGET ) { o_color = g_color * float4( 1, 0, 0, 1 ); }
#else
out vec4 o_color;
void main() { o_color = g_color * vec4( 0, 1, 0, 1 ); }
#endif`,
};

export const VERTEX = 'Shaders/Vertex/standard.shader';
export const FRAGMENT = 'shaders/fragment/tinted.shader';
export const EFFECT = 'MyGame_/Content/Effects/a.effect';

export const luaEffect = (states = '') => `return { vertex = "${VERTEX}", fragment = "${FRAGMENT}",\n${states} }`;

export const bytesOf = (...parts: (string | number)[]) =>
  Uint8Array.from(parts.flatMap((part) => (typeof part === 'number' ? [part] : [...new TextEncoder().encode(part)])));
