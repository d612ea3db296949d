import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../../../asset/asset.ts';
import { lightsOf } from '../details.ts';
import { foreignExtensionsOf } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';

type Owner = Record<string, unknown>;

const UNIT = [0, 1];
const POSITIVE = [0, Infinity];
/** Of a material and its extensions. */
const RANGES: Record<string, number[] | undefined> = {
  ...Object.fromEntries(
    ['baseColor', 'metallic', 'roughness', 'emissive', 'diffuse', 'specular', 'glossiness', 'transmission']
      .concat('clearcoat', 'clearcoatRoughness', 'sheenColor', 'sheenRoughness', 'iridescence')
      .map((name) => [`${name}Factor`, UNIT]),
  ),
  strength: UNIT,
  attenuationColor: UNIT,
  anisotropyStrength: UNIT,
  alphaCutoff: POSITIVE,
  thicknessFactor: POSITIVE,
  specularColorFactor: POSITIVE,
  emissiveStrength: POSITIVE,
  iridescenceIor: [1, Infinity],
};
const [WRAPS, FILTERS, MIP_FILTERS] = [
  [33071, 33648, 10497],
  [9728, 9729],
  [9984, 9985, 9986, 9987],
];
const SAMPLER_CODES = { wrapS: WRAPS, wrapT: WRAPS, magFilter: FILTERS, minFilter: [...FILTERS, ...MIP_FILTERS] };
const OBJECTS = /^(extensions|pbrMetallicRoughness|\w+Texture)$/;
const EMISSIVE_STRENGTH = 'KHR_materials_emissive_strength';

export function repairJson(gltf: Gltf, note: Warn): void {
  const { json } = gltf;
  for (const material of json.materials ?? []) repairMaterial(gltf, material, note);
  for (const camera of json.cameras ?? []) repairCamera(camera, note);
  repairLights(json, note);
  if (json.scene !== undefined && !json.scenes?.[json.scene]) {
    delete json.scene;
    note('a main scene that was not there');
  }
  for (const sampler of json.samplers ?? []) repairSampler(sampler, note);
  for (const list of ['extensionsUsed', 'extensionsRequired'] as const) {
    if (new Set(json[list]).size < (json[list]?.length ?? 0)) note('an extension that was listed twice');
    json[list] &&= [...new Set(json[list])];
  }

  const used = new Set(json.extensionsRequired);
  tidy(json as unknown as Owner, used, note);
  for (const name of used) {
    if (!json.extensionsUsed?.includes(name)) note(`the extension ${name}, and did not declare it`);
    gltf.declare(name);
  }
}

/** Drops nulls and empty lists, and gathers the extensions. What only its maker understands is left alone. */
function tidy(owner: Owner, extensions: Set<string>, note: Warn): void {
  for (const key in owner) {
    const value = owner[key];
    if (key === 'name' && typeof value !== 'string' && value !== undefined && value !== null) {
      owner[key] = JSON.stringify(value);
      note('a name that was not text');
    } else if (OBJECTS.test(key) && value !== undefined && (typeof value !== 'object' || Array.isArray(value))) {
      delete owner[key];
      note(`a ${key} that was not an object`);
    }
    if (key === 'extras' || typeof owner[key] !== 'object') continue;
    if (value === null || (Array.isArray(value) && value.length === 0)) {
      if (Array.isArray(owner)) continue;
      delete owner[key];
      note('empty lists or values');
    } else if (key === 'extensions') {
      const bodies = value as Record<string, Owner | null>;
      for (const name in bodies) {
        if (typeof bodies[name] === 'object' && bodies[name] !== null && !Array.isArray(bodies[name])) continue;
        delete bodies[name];
        note(`a ${name} that was not an object`);
      }
      const names = Object.keys(bodies);
      const foreign = foreignExtensionsOf({ extensionsUsed: names });
      for (const name of names) {
        extensions.add(name);
        if (!foreign.includes(name)) tidy(bodies[name] as Owner, extensions, note);
      }
    } else tidy(value as Owner, extensions, note);
  }
}

function repairMaterial(gltf: Gltf, material: GLTF.IMaterial, note: Warn): void {
  const brightest = Math.max(...(material.emissiveFactor ?? []));
  if (brightest > 1) {
    const old = material.extensions?.[EMISSIVE_STRENGTH] as { emissiveStrength?: number } | undefined;
    const strength = { ...old, emissiveStrength: brightest * (old?.emissiveStrength ?? 1) };
    material.extensions = { ...material.extensions, [EMISSIVE_STRENGTH]: strength };
    material.emissiveFactor = material.emissiveFactor?.map((value) => value / brightest);
    gltf.declare(EMISSIVE_STRENGTH);
    note('an emissive colour above 1');
  }
  const known = Object.entries(material.extensions ?? {}).filter(([name]) => name.startsWith('KHR_materials_'));
  for (const part of [
    material,
    material.pbrMetallicRoughness,
    material.occlusionTexture,
    ...known.map(([, body]) => body),
  ]) {
    const owner = (part ?? {}) as Record<string, number | number[]>;
    for (const [key, value] of Object.entries(owner)) {
      const [least, most] = RANGES[key] ?? (key === 'ior' && value !== 0 ? [1, Infinity] : []);
      const clamp = (each: number): number => Math.min(Math.max(each, least), most);
      if (key === 'attenuationDistance' && value === 0) delete owner[key];
      else if (![value].flat().some((each) => each < least || each > most)) continue;
      else owner[key] = Array.isArray(value) ? value.map(clamp) : clamp(value);
      note(`a material whose ${key} was out of range`);
    }
  }
  if (material.alphaCutoff !== undefined && material.alphaMode === undefined) {
    delete material.alphaCutoff;
    note('an alpha cutoff with no alpha mode');
  }
}

function repairSampler(sampler: GLTF.ISampler, note: Warn): void {
  for (const [key, codes] of Object.entries(SAMPLER_CODES) as [keyof typeof SAMPLER_CODES, number[]][]) {
    if (sampler[key] === undefined || codes.includes(sampler[key])) continue;
    delete sampler[key];
    note(`a sampler whose ${key} glTF does not know`);
  }
}

function repairCamera({ perspective, orthographic }: GLTF.ICamera, note: Warn): void {
  const before = JSON.stringify([perspective, orthographic]);
  if (perspective) {
    if (!(perspective.znear > 0)) perspective.znear = 0.001;
    if (!((perspective.zfar ?? 0) > perspective.znear)) delete perspective.zfar;
    if (!((perspective.aspectRatio ?? 0) > 0)) delete perspective.aspectRatio;
  }
  if (orthographic) {
    orthographic.xmag ||= orthographic.ymag || 1;
    orthographic.ymag ||= orthographic.xmag;
    if (!(orthographic.znear >= 0)) orthographic.znear = 0;
    if (!(orthographic.zfar > orthographic.znear)) orthographic.zfar = orthographic.znear + 1000;
  }
  if (JSON.stringify([perspective, orthographic]) !== before) note('a camera whose planes or sizes were out of range');
}

function repairLights(json: GLTF.IGLTF, note: Warn): void {
  for (const light of lightsOf(json)) {
    const before = JSON.stringify(light);
    const brightest = Math.max(...(light.color ?? []));
    if (brightest > 1)
      Object.assign(light, {
        color: light.color?.map((value) => value / brightest),
        intensity: brightest * (light.intensity ?? 1),
      });
    if (!((light.range ?? 0) > 0)) delete light.range;
    if (light.type === 'spot') {
      const spot = (light.spot ??= {});
      spot.outerConeAngle &&= Math.min(spot.outerConeAngle, Math.PI / 2);
      const outer = spot.outerConeAngle ?? Math.PI / 4;
      if ((spot.innerConeAngle ?? 0) >= outer) spot.innerConeAngle = 0.999 * outer;
    }
    if (JSON.stringify(light) !== before) note('a light whose colour, range or cone was out of range');
  }
}
