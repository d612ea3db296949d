import { basename } from '../../../files/paths.ts';
import { isLayerSlot } from '../../../model/layers.ts';
import type { Slot } from '../../../model/material.ts';
import { ambientSlot } from '../../reader.ts';
import type { FbxObject } from '../objects.ts';
import type { Inputs } from './inputs.ts';
import { readMap, type MaterialContext, type NamedMap } from './textures.ts';

/** `input` is the plain name of what it was connected to. */
export type Maps = Partial<Record<Slot, NamedMap & { input: string }>>;

/** The inputs that fill each slot, best first: those of the physical shaders, and then Phong's. */
const INPUTS: [Slot, string[]][] = [
  ['diffuse', ['basecolor', 'color', 'base', 'diffuse', 'diffusecolor']],
  ['normal', ['normal', 'norm', 'geometrynormal', 'normalcamera', 'bump', 'basebump']],
  ['metalness', ['metalness', 'metallic', 'basemetalness', 'reflectionfactor']],
  ['roughness', ['roughness', 'specularroughness', 'baseroughness', 'reflectionroughness']],
  ['roughness', ['glossiness', 'reflectionglossiness', 'reflectglossiness', 'shininessexponent', 'shininess']],
  ['specular', ['specularcolor', 'reflcolor', 'specular', 'specularweight', 'reflectivity', 'specularfactor']],
  ['emissive', ['emissioncolor', 'emitcolor', 'emissive', 'emissivecolor', 'selfillumination']],
  ['emissive', ['emission', 'emissionweight', 'emissivefactor']],
  ['opacity', ['opacity', 'geometryopacity', 'cutout', 'alpha', 'transparentcolor', 'transparencyfactor']],
  ['ao', ['ao', 'ambientocclusion']],
];

/** Those of a physical shader's further layers. */
const LAYER_INPUTS: [Slot, string[]][] = [
  ['clearcoat', ['coat', 'coatweight', 'clearcoat']],
  ['clearcoatRoughness', ['coatroughness', 'coatrough', 'clearcoatroughness']],
  ['clearcoatNormal', ['coatnormal', 'geometrycoatnormal', 'clearcoatnormal', 'coatbump']],
  ['transmission', ['transmission', 'transmissionweight', 'transparency']],
  ['thickness', ['volumethickness']],
  ['sheenColor', ['sheencolor', 'fuzzcolor', 'sheen', 'fuzzweight']],
  ['sheenRoughness', ['sheenroughness', 'sheenrough', 'fuzzroughness']],
  ['iridescence', ['thinfilmweight', 'thinfilm']],
  ['iridescenceThickness', ['thinfilmthickness']],
];
/** In a shader with glossiness, `specular` is a colour instead. */
const SPECULAR_LEVEL: [Slot, string[]] = ['specularIntensity', ['specular', 'specularweight', 'reflectivity']];

function rowsFor(inputs: Inputs): [Slot, string[]][] {
  if (!inputs.isPhysical) return INPUTS;
  return [...(inputs.has('glossiness') ? [] : [SPECULAR_LEVEL]), ...INPUTS, ...LAYER_INPUTS];
}

/** The lighting of Maya's own viewport, and an input that exporters fill with a copy of the diffuse map. */
const NOT_OF_THE_SURFACE = /^(global(diffuse|specular)cube|brdflut|ambientcolor)$/;

const REPEATS_A_LAYER = /^(specularfactor|transparentcolor|transparencyfactor)$/;

/** Phong has no place for these maps, so exporters borrow one, and only the file's name tells. */
function borrowedSlot(input: string, map: NamedMap): Slot | undefined {
  if (/^(ambient(color|factor)|diffusefactor)$/.test(input)) return ambientSlot(map.asked);
  if (!/^(reflection|specular)(color|factor)?$/.test(input)) return undefined;
  const ending = /(metal(lic|ness)?|rough(ness)?)[\W\d_]*\.\w+$/i.exec(basename(map.asked))?.[1].toLowerCase();
  if (ending === undefined || ending === 'metal') return undefined;
  return ending.startsWith('metal') ? 'metalness' : 'roughness';
}

export function readMaps(material: FbxObject, inputs: Inputs, context: MaterialContext): Maps {
  const links = [...inputs.textures].flatMap(([input, each]) => each.map((link) => ({ input, ...link })));
  const rows = rowsFor(inputs);
  const ranked = links
    .filter(({ texture, isShaders }) => isShaders || !inputs.switchedOff.has(texture))
    .map((link) => {
      const remarks: string[] = [];
      const map = readMap(link.texture, { ...context, warn: (message) => remarks.push(message) });
      const row = rows.findIndex(([, names]) => names.includes(link.input));
      const borrowed = map && borrowedSlot(link.input, map);
      const rank = borrowed || row < 0 ? 1e6 : 100 * row + rows[row][1].indexOf(link.input);
      return { ...link, map, remarks, rank, slot: borrowed ?? (row < 0 ? undefined : rows[row][0]) };
    })
    .sort((a, b) => a.rank - b.rank);
  // Max repeats a layer's map on the nearest of Phong's inputs, where it would count twice.
  const layered = new Set(ranked.flatMap(({ slot, map }) => (slot && map && isLayerSlot(slot) ? map.asked : [])));
  const candidates = ranked.filter(
    ({ isShaders, input, map }) => isShaders || !REPEATS_A_LAYER.test(input) || !layered.has(map?.asked ?? ''),
  );

  const maps: Maps = {};
  for (const { input, map, slot, remarks } of candidates) {
    if (!map || !slot || maps[slot]) continue;
    maps[slot] = { ...map, input };
    for (const remark of remarks) context.warn(remark);
  }
  const shown = new Set(Object.values(maps).map(({ asked }) => asked));
  for (const { input, label, map, slot, texture } of candidates) {
    // A texture with nothing in it is what is left of a map that was taken away.
    const isEmpty = !map && texture.links.length === 0 && !texture.has('3dsMax');
    const isShown = map && (slot ? maps[slot]?.asked === map.asked : shown.has(map.asked) && input === 'diffusefactor');
    if (!isEmpty && !isShown && !NOT_OF_THE_SURFACE.test(input))
      context.warn(`the ${label} map of "${material.name}" is left out${map ? '' : ': it is not an image'}`);
  }
  return withPackedChannels(maps);
}

/** An image that holds both roughness and metalness has them where glTF does, and occlusion too. */
function withPackedChannels(maps: Maps): Maps {
  const packed = maps.roughness?.asked;
  if (packed === undefined || (maps.metalness?.asked !== packed && maps.ao?.asked !== packed)) return maps;
  for (const [slot, swizzle] of [
    ['ao', 'rrr1'],
    ['roughness', 'ggg1'],
    ['metalness', 'bbb1'],
  ] as const) {
    const map = maps[slot];
    if (map?.asked === packed && map.swizzle === 'rgba') map.swizzle = swizzle;
  }
  return maps;
}
