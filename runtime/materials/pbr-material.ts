import { MeshBasicMaterial, MeshPhysicalMaterial, MeshStandardMaterial, type IUniform, type Material } from 'three';
import { mapsOf, NORMAL_SLOTS } from '../../core/model/material.ts';
import type { LoadedMaterial } from '../../core/protocol.ts';
import type { Drawing } from '../batches/batch.ts';
import { softenShadows } from '../shadows/soft-shadows.ts';
import type { Look } from '../ship/look.ts';
import display from '../ship/shaders/display.glsl?raw';
import { textureOf, type MaterialSources } from '../ship/ship-material.ts';
import { FLIP_V, transformOf } from '../textures.ts';
import { addLivery, type MaskLayout } from './livery.ts';
import { isUnlit, parametersOf, type MapTextures } from './parameters.ts';
import { addGlow, append, declareUvSet, scaleNearestLight, type Shader } from './shader-edits.ts';
import { swizzleOf, unpackMaps, type Unpacking } from './unpacking.ts';

/** All in which the window's shaders differ from each other, but for what three.js knows of. */
interface Edits {
  unpacking: Unpacking;
  mask?: MaskLayout;
  glows: boolean;
  laterSets: number[];
}

/** The window's material for a PBR one: the plainest of three.js's that can draw it. */
export function createPbrMaterial(given: LoadedMaterial, sources: MaterialSources, drawing: Drawing): Material {
  const { look, programs, settings } = sources;
  const source = { ...given, usesVertexColours: given.usesVertexColours && drawing.hasAlphas };
  if (!settings.alphaMask) source.alphaMode = 'opaque';
  const maps = texturesOf(source, sources, drawing);
  const { basic, standard, physical, unpacking } = parametersOf(source, maps, settings.flipGreen);
  const common = { ...basic, vertexColors: given.usesVertexColours };
  const material = isUnlit(source)
    ? new MeshBasicMaterial(common)
    : Object.keys(physical).length === 0
      ? new MeshStandardMaterial({ ...common, ...standard })
      : new MeshPhysicalMaterial({ ...common, ...standard, ...physical });
  if (material instanceof MeshPhysicalMaterial) {
    material.thickness *= drawing.scale;
    if (!settings.alphaMask) material.transmission = 0;
  }
  if (drawing.isInstanced) material.defines = { ...material.defines, USE_INSTANCING: '' };

  const { misc } = maps;
  const edits: Edits = {
    unpacking,
    mask: misc && {
      channel: misc.texture.channel,
      unpacking: swizzleOf(misc.swizzle, misc.isInverted),
      isCoverage: source.maps.misc?.isCoverage,
    },
    glows: !isUnlit(source) && source.selfIllumination > 0,
    laterSets: Object.values(maps).flatMap(({ texture: { channel } }) => (channel > 3 ? channel : [])),
  };
  edit(material, edits, {
    ...look.paintUniforms,
    nearestLightSquared: look.uniforms.nearestLightSquared,
    miscMap: { value: misc?.texture },
    miscTransform: { value: misc?.texture.matrix },
    selfIllumination: { value: source.selfIllumination },
  });
  follow(material, look, source.maps.ao?.awaitsStrength === true);
  programs.watch(material);
  return material;
}

function texturesOf(material: LoadedMaterial, sources: MaterialSources, { hasTangents }: Drawing): MapTextures {
  const maps: MapTextures = {};
  for (const [slot, map] of mapsOf(material)) {
    const stored = textureOf(material, slot, sources);
    if (!stored || (NORMAL_SLOTS.includes(slot) && !hasTangents)) continue;
    const texture = sources.textures.placed(stored, map.uv, transformOf(map).premultiply(FLIP_V));
    maps[slot] = { texture, swizzle: map.swizzle, isInverted: map.isInverted, hasAlpha: map.image?.hasAlpha === true };
  }
  return maps;
}

// A material may be kept for its program, so the functions that it holds are made apart from the model's images.

function edit(material: Material, edits: Edits, uniforms: Record<string, IUniform>): void {
  const key = JSON.stringify(edits);
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    for (const channel of edits.laterSets) declareUvSet(shader, channel);
    if (edits.mask) addLivery(shader, edits.mask);
    if (edits.glows) addGlow(shader);
    fitToWindow(shader);
    softenShadows(shader);
    scaleNearestLight(shader);
    unpackMaps(shader, edits.unpacking);
  };
}

function follow(material: Material, look: Look, awaitsStrength: boolean): void {
  const attenuationDistance = material instanceof MeshPhysicalMaterial ? material.attenuationDistance : Infinity;
  material.onBeforeRender = (renderer, _scene, _camera, _geometry, { matrixWorld }) => {
    look.prepare(material, renderer);
    if (awaitsStrength && material instanceof MeshStandardMaterial)
      material.aoMapIntensity = look.uniforms.bakedStrength.value as number;
    // glTF gives it in world units, and the window scales its world.
    if (material instanceof MeshPhysicalMaterial)
      material.attenuationDistance = attenuationDistance * matrixWorld.getMaxScaleOnAxis();
  };
}

/** The window's vertex colours are sRGB, its instances may shear and mirror, and its shaders write sRGB themselves. */
function fitToWindow(shader: Shader): void {
  append(shader, 'vertexShader', { common: '#include <colorspace_pars_fragment>', color_vertex: DECODE_COLOUR });
  if (shader.vertexShader.includes('#include <normal_vertex>'))
    append(shader, 'vertexShader', { defaultnormal_vertex: SHEAR_NORMAL, normal_vertex: MIRROR_BITANGENT });
  append(shader, 'fragmentShader', {
    common: display,
    colorspace_fragment: 'gl_FragColor.rgb = displayed(gl_FragColor.rgb);',
  });
}

const DECODE_COLOUR = `
#if defined(USE_COLOR) || defined(USE_COLOR_ALPHA)
vColor = sRGBTransferEOTF(max(vColor, 0.0));
#endif`;

const SHEAR_NORMAL = `
#ifdef USE_INSTANCING
mat3 axes = mat3(instanceMatrix) / length(instanceMatrix[0].xyz + instanceMatrix[1].xyz + instanceMatrix[2].xyz);
transformedNormal = normalMatrix * (mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * objectNormal);
#ifdef FLIP_SIDED
transformedNormal = -transformedNormal;
#endif
#endif`;

const MIRROR_BITANGENT = `
#if defined(USE_INSTANCING) && defined(USE_TANGENT)
vBitangent *= sign(modelMatrix[0].x);
#endif`;
