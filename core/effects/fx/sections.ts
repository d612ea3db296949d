import type { SourceText } from '../../shaders/program.ts';

const NAMES = new Set('define transform pos normal fog sun lights texture color tangent view vecskill'.split(' '));

/** Written from the manual's account of what each function is for. Only what an effect calls is compiled. */
const LIBRARY = `#pragma once
float4x4 matWorld, matView, matProj, matWorldView, matViewProj, matWorldViewProj, matTexture;
float3x3 matTangent;
float4 vecViewPos, vecViewDir, vecSunDir, vecSunColor, vecFog, vecFogColor, vecTime, vecSkill41;
float4 vecAmbient, vecDiffuse, vecSpecular, vecEmissive, vecLight, vecColor;
float4 vecLightPos[8], vecLightColor[8];
float fPower, fAlpha;
int iLights;

float DoDefault(float value, float usual) { return value == 0 ? usual : value; }
float4 DoTransform(float4 position) { return mul(position, matWorldViewProj); }
float4 DoPos(float4 position) { return mul(position, matWorld); }
float3 DoPos(float3 position) { return mul(float4(position, 1), matWorld).xyz; }
float3 DoNormal(float3 normal) { return normalize(mul(normal, (float3x3)matWorld)); }
float2 DoTexture(float2 uv) { return mul(float4(uv, 1, 1), matTexture).xy; }
float DoFog(float4 position) { return saturate((vecFog.y - mul(position, matWorldView).z) * vecFog.z); }
float4 DoAmbient() { return float4((vecAmbient * vecLight + vecEmissive * vecColor).rgb, vecLight.a); }
float4 DoSunLight(float3 normal) { return vecSunColor * saturate(dot(normal, -vecSunDir.xyz)); }

float DoLightFactor(float4 light, float3 position) {
  return light.w > 0 ? saturate(1 - distance(light.xyz, position) / light.w) : 0;
}
float DoLightFactorN(float4 light, float3 position, float3 normal) {
  return light.w > 0 ? DoLightFactor(light, position) * saturate(dot(normal, normalize(light.xyz - position))) : 0;
}
float DoLightFactorBump(float4 light, float3 position, float3 normal) { return DoLightFactor(light, position); }
float4 DoPointLight(float3 position, float3 normal, float4 light, float4 colour) {
  return colour * DoLightFactorN(light, position, normal);
}
float4 DoLight(float3 position, float3 normal, int index) {
  return DoPointLight(position, normal, vecLightPos[index], vecLightColor[index]);
}
float4 DoColor(float3 diffuse, float3 position, float3 normal) {
  return DoAmbient() + float4(diffuse * vecDiffuse.rgb, 0);
}

void CreateTangents(float3 normal, float4 tangent) {
  matTangent[0] = DoNormal(tangent.xyz);
  matTangent[1] = DoNormal(cross(tangent.xyz, normal) * tangent.w);
  matTangent[2] = DoNormal(normal);
}
void CreateTangents(float3 normal, float3 tangent) { CreateTangents(normal, float4(tangent, 1)); }
float3 DoTangent(float3 direction) { return normalize(mul(matTangent, direction)) * 0.5 + 0.5; }
`;

/** What 3D GameStudio's `#include <transform>` and its like stand for. They all give the whole library, once. */
export function ownSection(name: string): SourceText | undefined {
  return NAMES.has(name.toLowerCase()) ? { file: 'GameStudio sections', text: LIBRARY } : undefined;
}

/** The part of the user's `default.fx` that `//section: name` opens, at its own lines. */
export function sectionIn(library: SourceText | undefined, name: string): SourceText | undefined {
  let [current, isFound] = ['', false];
  const lines = library?.text.split(/\r\n?|\n/).map((line) => {
    current = /^\s*\/\/\s*section:\s*(\w+)/i.exec(line)?.[1].toLowerCase() ?? current;
    isFound ||= current === name.toLowerCase();
    return current === name.toLowerCase() ? line : '';
  });
  return library && lines && isFound ? { file: library.file, text: lines.join('\n') } : undefined;
}
