import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../../../asset/asset.ts';
import { InputError } from '../../../diagnostic.ts';
import type { Rgb } from '../../../model/material.ts';
import { lightsOf } from '../details.ts';
import { EMISSIVE_STRENGTH, setExtension } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';
import { imageReferencesOf } from '../references.ts';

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
  dispersion: POSITIVE,
  iridescenceThicknessMinimum: POSITIVE,
  iridescenceThicknessMaximum: POSITIVE,
  iridescenceIor: [1, Infinity],
};
const [WRAPS, FILTERS, MIP_FILTERS] = [
  [33071, 33648, 10497],
  [9728, 9729],
  [9984, 9985, 9986, 9987],
];
const SAMPLER_CODES = { wrapS: WRAPS, wrapT: WRAPS, magFilter: FILTERS, minFilter: [...FILTERS, ...MIP_FILTERS] };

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
  for (const { owner, key } of (json.textures ?? []).flatMap(imageReferencesOf)) {
    if (json.images?.[owner[key]]) continue;
    delete owner[key];
    note('a texture whose image was not there');
  }
  repairVersion(json.asset ?? {}, note);
}

/** The GLB says that it is 2.0. */
function repairVersion(asset: Partial<GLTF.IAsset>, note: Warn): void {
  const { version, minVersion } = asset;
  if (minVersion === undefined || (typeof minVersion === 'string' && /^([01]\.\d+|2\.0)$/.test(minVersion))) return;
  if (Number(minVersion) > 2 && Number(minVersion) <= Number(version))
    throw new InputError(`it needs glTF ${minVersion}, and Drydock writes 2.0`);
  delete asset.minVersion;
  note('a minVersion that did not fit its version');
}

function repairMaterial(gltf: Gltf, material: GLTF.IMaterial, note: Warn): void {
  const brightest = Math.max(...(material.emissiveFactor ?? []));
  if (brightest > 1) {
    const old = material.extensions?.[EMISSIVE_STRENGTH] as { emissiveStrength?: number } | undefined;
    const emissiveStrength = brightest * (old?.emissiveStrength ?? 1);
    setExtension(material, EMISSIVE_STRENGTH, { ...old, emissiveStrength });
    material.emissiveFactor = material.emissiveFactor?.map((value) => value / brightest);
    gltf.declare(EMISSIVE_STRENGTH);
    note('an emissive colour above 1');
  }
  const known = Object.entries(material.extensions ?? {}).filter(([name]) => name.startsWith('KHR_materials_'));
  const bodies = known.map(([, body]) => body);
  for (const part of [material, material.pbrMetallicRoughness, material.occlusionTexture, ...bodies]) {
    const owner = (part ?? {}) as Record<string, number | number[]>;
    for (const [key, value] of Object.entries(owner)) {
      const [least, most] = RANGES[key] ?? (key === 'ior' && value !== 0 ? [1, Infinity] : []);
      const clamp = (each: number): number => Math.min(Math.max(each, least), most);
      if (key === 'attenuationDistance' && Number(value) <= 0) delete owner[key];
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

function repairCamera(camera: GLTF.ICamera, note: Warn): void {
  if (camera.perspective && camera.orthographic) {
    delete camera[camera.type === 'perspective' ? 'orthographic' : 'perspective'];
    note('a camera with the planes of both types');
  }
  const { perspective, orthographic } = camera;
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
    if (brightest > 1) {
      light.color = light.color?.map((value) => value / brightest) as Rgb;
      light.intensity = brightest * (light.intensity ?? 1);
    }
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
