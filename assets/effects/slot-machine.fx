// A panel of twelve lamps and up to sixteen moving displays, in one pass, with 3D GameStudio's names.
// docs/slot-machine.md tells how to paint its skins.

float4x4 matWorld;
float4x4 matWorldViewProj;
float4 vecSunDir;
float4 vecSunColor;

// x is the parameter. Bits 0 to 11 light the lamps, and bits 12 to 15 let the widgets move.
float4 vecSkill41 < string UIName = "Parameter"; string UIWidget = "bits"; > = { 0, 0, 0, 0 };

// Sixteen channels, row by row. Each is how far a widget has turned: 1 is once round.
float4x4 matMtl = { 0, 0, 0, 0,  0, 0, 0, 0,  0, 0, 0, 0,  0, 0, 0, 0 };

float Shade < string UIName = "Shade"; float UIMin = 0; float UIMax = 1; > = 0.45;
bool GreenDown < string UIName = "Green down"; > = false;

texture entSkin1; // The colour, with every lamp off
texture entSkin2; // The DOT3 bump map
texture entSkin3; // A control word for each texel, as 5-6-5 colour
texture entSkin4; // Lamp light, or a widget's u in green and its v in red
texture mtlSkin1; // The four widgets
texture mtlSkin2;
texture mtlSkin3;
texture mtlSkin4;

#define SMOOTH MinFilter = Linear; MagFilter = Linear; MipFilter = Linear;
#define EXACT MinFilter = Point; MagFilter = Point; MipFilter = None;
#define DRUM MinFilter = Linear; MagFilter = Linear; MipFilter = None; AddressU = Clamp; AddressV = Wrap;

// A skin that is not given is taken from the model, by its sampler's name. The misc and glow maps stand in as black.
sampler colourMap = sampler_state { Texture = <entSkin1>; SMOOTH };
sampler bumpMap = sampler_state { Texture = <entSkin2>; SMOOTH };
sampler miscMap = sampler_state { Texture = <entSkin3>; EXACT };
sampler glowMap = sampler_state { Texture = <entSkin4>; SMOOTH };
sampler placeMap = sampler_state { Texture = <entSkin4>; EXACT };
sampler widget1 = sampler_state { Texture = <mtlSkin1>; DRUM };
sampler widget2 = sampler_state { Texture = <mtlSkin2>; DRUM };
sampler widget3 = sampler_state { Texture = <mtlSkin3>; DRUM };
sampler widget4 = sampler_state { Texture = <mtlSkin4>; DRUM };

static const int LAMP_BITS = 0x0FFF;
static const int WIDGET_BITS = 0xF000;
static const int CHANNEL_BITS = 0x000F;

struct Surface
{
    float2 uv : TEXCOORD0;
    float3 position : TEXCOORD1;
    float3 normal : TEXCOORD2;
};

float4 Place(float4 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0, out Surface surface) : POSITION
{
    surface.uv = uv;
    surface.position = mul(position, matWorld).xyz;
    surface.normal = mul(normal, (float3x3)matWorld);
    return mul(position, matWorldViewProj);
}

int ControlWord(float2 uv)
{
    int3 bytes = (int3)round(255 * tex2Dlod(miscMap, float4(uv, 0, 0)).rgb);
    return (bytes.r >> 3) << 11 | (bytes.g >> 2) << 5 | bytes.b >> 3;
}

// The part of a direction that lies along the surface, at unit length if there is any.
float3 Along(float3 direction, float3 normal)
{
    float3 level = direction - normal * dot(direction, normal);
    return level * rsqrt(max(dot(level, level), 1e-36));
}

// The directions of u and v come from how they change across the screen, so the model needs no tangents.
float3 BumpedNormal(Surface surface)
{
    float3 normal = normalize(surface.normal);
    float3 across = ddx(surface.position), down = ddy(surface.position);
    float2 uvAcross = ddx(surface.uv), uvDown = ddy(surface.uv);
    float mirroring = sign(uvAcross.x * uvDown.y - uvAcross.y * uvDown.x);
    float3 alongU = Along(mirroring * (across * uvDown.y - down * uvAcross.y), normal);
    float3 alongV = Along(mirroring * (down * uvAcross.x - across * uvDown.x), normal);
    float3 bump = 2 * tex2D(bumpMap, surface.uv).rgb - 1;
    return normalize(bump.x * alongU + (GreenDown ? bump.y : -bump.y) * alongV + bump.z * normal);
}

// Filtering smooths the gradient's steps, but at the rectangle's edge it would mix in what is painted outside.
float2 PlaceInWidget(float2 uv)
{
    float2 exact = tex2Dlod(placeMap, float4(uv, 0, 0)).gr;
    float2 filtered = tex2Dlod(glowMap, float4(uv, 0, 0)).gr;
    return distance(exact, filtered) < 4.0 / 255 ? filtered : exact;
}

float3 Widget(int word, int parameter, float2 uv)
{
    int widgets = word & WIDGET_BITS;
    int lowest = widgets & -widgets;
    int channel = word & CHANNEL_BITS;
    float offset = (parameter & lowest) != 0 ? matMtl[channel >> 2][channel & 3] : 0;
    float2 place = PlaceInWidget(uv);
    float4 at = float4(place.x, place.y + frac(offset), 0, 0);
    if (lowest == 0x1000) return tex2Dlod(widget1, at).rgb;
    if (lowest == 0x2000) return tex2Dlod(widget2, at).rgb;
    if (lowest == 0x4000) return tex2Dlod(widget3, at).rgb;
    return tex2Dlod(widget4, at).rgb;
}

float4 Paint(Surface surface) : COLOR
{
    int word = ControlWord(surface.uv);
    int parameter = (int)round(vecSkill41.x);

    float sun = saturate(dot(BumpedNormal(surface), -normalize(vecSunDir.xyz)));
    float3 colour = tex2D(colourMap, surface.uv).rgb * (Shade + (1 - Shade) * sun * vecSunColor.rgb);
    float3 lamp = tex2D(glowMap, surface.uv).rgb;

    if ((word & WIDGET_BITS) != 0) colour = Widget(word, parameter, surface.uv);
    else if ((word & parameter & LAMP_BITS) != 0) colour += lamp;
    return float4(colour, 1);
}

technique SlotMachine
{
    pass Panel
    {
        VertexShader = compile vs_3_0 Place();
        PixelShader = compile ps_3_0 Paint();
    }
}
