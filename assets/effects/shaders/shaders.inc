// Lets one source serve Direct3D and OpenGL. Shaders are written with HLSL's names.

#if defined( EAE6320_PLATFORM_D3D )

  #define ConstantBuffer( name, slot ) cbuffer name : register( b##slot )
  #define Slider( name, label, value, least, most ) \
    float name < string UIName = label; float UIMin = least; float UIMax = most; > = value
  #define Colour( name, label, red, green, blue ) \
    float3 name < string UIName = label; string UIWidget = "Color"; > = float3( red, green, blue )
  #define Map( name ) Texture2D name; SamplerState name##_state
  #define ReadMap( name, uv ) name.Sample( name##_state, uv )

  #define VERTEX_MAIN void main( \
    float3 i_position : POSITION, float3 i_normal : NORMAL, float2 i_uv : TEXCOORD0, \
    out float3 v_position : TEXCOORD0, out float3 v_normal : TEXCOORD1, out float2 v_uv : TEXCOORD2, \
    out float4 o_position : SV_POSITION )
  #define FRAGMENT_MAIN void main( \
    float3 v_position : TEXCOORD0, float3 v_normal : TEXCOORD1, float2 v_uv : TEXCOORD2, \
    out float4 o_colour : SV_TARGET )

#elif defined( EAE6320_PLATFORM_GL )

  #version 420

  #define float2 vec2
  #define float3 vec3
  #define float4 vec4
  #define float4x4 mat4
  #define lerp mix
  #define frac fract
  #define saturate( value ) clamp( value, 0.0, 1.0 )
  #define mul( left, right ) ( ( left ) * ( right ) )
  #define o_position gl_Position

  #define ConstantBuffer( name, slot ) layout( std140, binding = slot ) uniform name
  #define Slider( name, label, value, least, most ) uniform float name = value
  #define Colour( name, label, red, green, blue ) uniform vec3 name = vec3( red, green, blue )
  #define Map( name ) uniform sampler2D name
  #define ReadMap( name, uv ) texture( name, uv )

  #define VERTEX_MAIN \
    in vec3 i_position; in vec3 i_normal; in vec2 i_uv; \
    out vec3 v_position; out vec3 v_normal; out vec2 v_uv; \
    void main()
  #define FRAGMENT_MAIN \
    in vec3 v_position; in vec3 v_normal; in vec2 v_uv; \
    out vec4 o_colour; \
    void main()

#endif

ConstantBuffer( g_constantBuffer_frame, 0 )
{
  float4x4 g_transform_worldToCamera;
  float4x4 g_transform_cameraToProjected;
  float3 g_camera_position;
  float g_elapsedSecondCount_simulationTime;
  float3 g_toLight;
  float2 g_viewportSize;
};

ConstantBuffer( g_constantBuffer_drawCall, 2 )
{
  float4x4 g_transform_localToWorld;
};

float4 project( float4 world )
{
  return mul( g_transform_cameraToProjected, mul( g_transform_worldToCamera, world ) );
}

float3 toCameraFrom( float3 position )
{
  return normalize( g_camera_position - position );
}

// 0 where the surface faces the camera, and 1 at its outline.
float rimAt( float3 position, float3 normal )
{
  return 1.0 - saturate( abs( dot( normal, toCameraFrom( position ) ) ) );
}

float highlightAt( float3 position, float3 normal, float power )
{
  return pow( saturate( dot( normal, normalize( g_toLight + toCameraFrom( position ) ) ) ), power );
}

float brightnessOf( float3 colour )
{
  return dot( colour, float3( 0.3, 0.59, 0.11 ) );
}
