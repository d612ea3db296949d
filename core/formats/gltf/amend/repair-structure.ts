import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../../../asset/asset.ts';
import { isObject } from '../details.ts';
import { FINISHES, foreignExtensionsOf, LIGHTS, POINTER, QUANTISATION, VARIANTS, VISIBILITY } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';

type Owner = Record<string, unknown>;

const ROOT = '';
const OBJECTS = /^(extensions|pbrMetallicRoughness|\w+Texture)$/;
/** The keys under which an object may have each extension. */
const HOMES = new Map<string, RegExp>([
  ...[...FINISHES, 'KHR_materials_unlit', 'KHR_materials_pbrSpecularGlossiness'].map(
    (name) => [name, /^materials$/] as const,
  ),
  [VARIANTS, /^(primitives)?$/],
  [LIGHTS, /^(nodes)?$/],
  [POINTER, /^target$/],
  [QUANTISATION, /(?!)/],
  [VISIBILITY, /^nodes$/],
  ['KHR_texture_transform', /texture$/i],
  ['EXT_texture_webp', /^textures$/],
]);
/** At the root, these extensions are nothing without their list. */
const ROOT_LISTS = { [LIGHTS]: 'lights', [VARIANTS]: 'variants' };

/** Nulls, empty lists and extensions, wherever they are. The other repairs count on this having been done. */
export function repairStructure(gltf: Gltf, note: Warn): void {
  const { json } = gltf;
  const used = new Set(json.extensionsRequired);
  tidy(json as unknown as Owner, ROOT, used, note);
  for (const [name, list] of Object.entries(ROOT_LISTS)) {
    const body = json.extensions?.[name] as Owner | undefined;
    if (!body || body[list] !== undefined) continue;
    delete json.extensions?.[name];
    note(EMPTY);
  }
  repairDeclarations(json, note);
  for (const name of used) {
    if (typeof name !== 'string') throw new TypeError('no name for an extension');
    if (!json.extensionsUsed?.includes(name)) note(`the extension ${name}, and did not declare it`);
    gltf.declare(name);
  }
}

export const EMPTY = 'empty lists or values';

function repairDeclarations(json: GLTF.IGLTF, note: Warn): void {
  for (const list of ['extensionsUsed', 'extensionsRequired'] as const) {
    if (new Set(json[list]).size < (json[list]?.length ?? 0)) note('an extension that was listed twice');
    json[list] &&= [...new Set(json[list])];
  }
  if (!json.extensionsUsed?.includes(QUANTISATION) || json.extensionsRequired?.includes(QUANTISATION)) return;
  // The first mesh that needs it will require it.
  json.extensionsUsed = json.extensionsUsed.filter((name) => name !== QUANTISATION);
  note(`the extension ${QUANTISATION}, and called it optional`);
}

/** `place` is the key that the owner, or its list, lies under. What only its maker understands is left alone. */
function tidy(owner: Owner, place: string, used: Set<string>, note: Warn): void {
  const isList = Array.isArray(owner);
  // The keys of these are the author's.
  const isNamed = place === 'attributes' || place === 'targets';
  for (const key in owner) {
    const value = owner[key];
    if (key === 'extras' || value === undefined) continue;
    if (value === null || (Array.isArray(value) && value.length === 0)) {
      if (isList) continue;
      delete owner[key];
      note(EMPTY);
    } else if (isNamed) continue;
    else if (key === 'name' && typeof value !== 'string') {
      owner[key] = JSON.stringify(value);
      note('a name that was not text');
    } else if (!isList && OBJECTS.test(key) && !isObject(value)) {
      delete owner[key];
      note(`a ${key} that was not an object`);
    } else if (key === 'extensions') tidyExtensions(value as Owner, place, used, note);
    else if (typeof value === 'object') tidy(value as Owner, isList ? place : key, used, note);
  }
}

function tidyExtensions(bodies: Owner, place: string, used: Set<string>, note: Warn): void {
  const foreign = foreignExtensionsOf({ extensionsUsed: Object.keys(bodies) });
  for (const [name, body] of Object.entries(bodies)) {
    if (isObject(body) && (HOMES.get(name)?.test(place) ?? true)) {
      used.add(name);
      if (!foreign.includes(name)) tidy(body, name, used, note);
      continue;
    }
    delete bodies[name];
    note(
      isObject(body) ? `a ${name} where no reader looks for it, which is left out` : `a ${name} that was not an object`,
    );
  }
}
