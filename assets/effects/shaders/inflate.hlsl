struct Surface {
    float4 position : POSITION;
    float3 normal : TEXCOORD0;
    float3 toLight : TEXCOORD1;
    float3 toEye : TEXCOORD2;
    float fullness : TEXCOORD3;
};

// The script does not fill modelRadius, so Drydock binds it by its name. It makes the swell suit a model of any size.
Surface inflate(float4 position : POSITION, float3 normal : NORMAL,
                uniform float4x4 worldViewProjection, uniform float4 light, uniform float3 eye,
                uniform float breath, uniform float swell, uniform float modelRadius) {
    Surface surface;
    surface.fullness = 0.5 + 0.5 * breath;
    position.xyz += normal * surface.fullness * swell * modelRadius;
    surface.position = mul(worldViewProjection, position);
    surface.normal = normal;
    surface.toLight = light.xyz - position.xyz * light.w;
    surface.toEye = eye - position.xyz;
    return surface;
}

float4 shade(Surface surface, uniform float3 ambient, uniform float3 lamp, uniform float3 rubberColour) : COLOR {
    float3 normal = normalize(surface.normal);
    float3 toLight = normalize(surface.toLight);
    float3 halfway = normalize(toLight + normalize(surface.toEye));
    // Stretched rubber is paler and shinier.
    float3 colour = lerp(rubberColour, 1, 0.2 * surface.fullness);
    float highlight = pow(saturate(dot(normal, halfway)), lerp(20, 90, surface.fullness));
    return float4(colour * (ambient + 0.7 * lamp * saturate(dot(normal, toLight))) + 0.5 * lamp * highlight, 1);
}
