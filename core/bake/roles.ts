// Which objects cast and which are baked.

import { InputError } from '../diagnostic.ts';
import { hiddenOf } from '../model/hidden.ts';
import { inherited } from '../model/inherited.ts';
import type { Material } from '../model/material.ts';
import type { Model, Part, SceneNode } from '../model/model.ts';
import { patternOf } from '../model/name-pattern.ts';
import { shownNodesOf } from '../model/parts.ts';
import { BAKE_SETTINGS, type BakeSettings } from '../recipe/bake-settings.ts';
import { noSuchName } from '../suggest.ts';

const ROLE_SETTINGS = ['leaveOut', 'castOnly', 'receiveOnly', 'castAndReceive'] as const;
type Role = (typeof ROLE_SETTINGS)[number];

export const NO_NAMES: Pick<BakeSettings, Role> = { leaveOut: [], castOnly: [], receiveOnly: [], castAndReceive: [] };

/** Unreal's prefixes, Godot's suffixes, and the words that studios use. Godot draws `-col` and `-convcol`. */
const COLLIDER =
  /^(ucx|ubx|usp|ucp|mcdcx)_|[-_$](colonly|convcolonly|occonly|navmesh)(?![a-z])|[-_ .](collider|collision)(_?mesh)?[-_ .\d]*$|^(collider|collision)(s|_?mesh)?[-_ .\d]*$/i;
const CAMEL_COLLIDER = /[a-z\d]Collider[-_ .\d]*$/;

export interface Roles {
  /** By node: what the user asked for, or what a collider's name implies. */
  chosen: (Role | undefined)[];
  receives: (node: number) => boolean;
  casts: (part: Part) => boolean;
  /** The parts that need texels: those of each mesh that receives in any of its places. */
  receivers: Part[];
  /** The parts that are drawn and not baked. They must not read the texels of others. */
  unbaked: Part[];
  warnings: string[];
}

export function transmits({ extensions }: Material): boolean {
  const { transmissionFactor = 0 } = (extensions?.KHR_materials_transmission ?? {}) as { transmissionFactor?: number };
  return transmissionFactor >= 0.5;
}

/** Most light goes through it. Where a map decides that, its mask does. */
function isGlass(material: Material): boolean {
  const { alphaMode, opacity, maps } = material;
  return (alphaMode === 'blend' && opacity <= 0.5) || (transmits(material) && !maps.transmission);
}

/** The plain definition, `raw`, has only the roles that the settings give. */
export function rolesOf(model: Model, settings: Pick<BakeSettings, Role>, raw = false): Roles {
  const { nodes, parts, materials, copies = [], mesh } = model;
  const { named, warnings } = matchNames(nodes, settings);
  const hidden = hiddenOf(nodes);
  const shown = shownNodesOf(model);
  const hasUvs = new Set(parts.filter(({ uvSetMask }) => uvSetMask !== 0).map(({ node }) => node));
  for (const { node, of } of copies) if (hasUvs.has(of)) hasUvs.add(node);

  const colliders = inherited(nodes, ({ name }) => COLLIDER.test(name) || CAMEL_COLLIDER.test(name) || undefined);
  // A hidden helper with no UVs is no reason to refuse a model, or to unwrap it.
  const isHelper = (node: number): boolean =>
    colliders[node] ?? (hidden[node] && mesh.uvSets.length > 0 && !hasUvs.has(node));
  const skipsHelpers = !raw && !shown.every(isHelper);
  const chosen = named.map((role, node) => role ?? (skipsHelpers && isHelper(node) ? 'leaveOut' : undefined));

  const receives = (node: number): boolean => chosen[node] !== 'leaveOut' && chosen[node] !== 'castOnly';
  if (!shown.some(receives)) throw new InputError('nothing is left to bake: every object is left out, or only casts');
  const glass = materials.map((material) => !raw && isGlass(material));
  const copied = new Set(copies.filter(({ node }) => receives(node)).map(({ of }) => of));
  return {
    chosen,
    receives,
    casts: ({ node, material }) => (chosen[node] ? chosen[node].startsWith('cast') : !glass[material]),
    receivers: parts.filter(({ node }) => receives(node) || copied.has(node)),
    unbaked: parts.filter(({ node }) => !receives(node) && !copied.has(node) && !isHelper(node)),
    warnings,
  };
}

/** For a model that gives detail: without its colliders, and what else is left out. */
export function withoutLeftOut(model: Model, settings = NO_NAMES, raw = false): Model {
  const { chosen } = rolesOf(model, settings, raw);
  return { ...model, parts: model.parts.filter(({ node }) => chosen[node] !== 'leaveOut') };
}

/** A group's name stands for all that is in it. A whole name wins over a pattern. */
function matchNames(
  nodes: SceneNode[],
  settings: Pick<BakeSettings, Role>,
): { named: (Role | undefined)[]; warnings: string[] } {
  const wishes = ROLE_SETTINGS.flatMap((role) =>
    settings[role].map((name) => ({ role, name, pattern: patternOf(name) })),
  );
  wishes.sort((a, b) => Number(a.name.includes('*')) - Number(b.name.includes('*')));
  const names = nodes.map(({ name }) => name);
  return {
    named: inherited(nodes, ({ name }) => wishes.find(({ pattern }) => pattern.test(name))?.role),
    warnings: wishes
      .filter(({ pattern }) => !names.some((name) => pattern.test(name)))
      .map(
        ({ role, name }) => `${BAKE_SETTINGS[role].label.toLowerCase()}: ${noSuchName('object', name, 'model', names)}`,
      ),
  };
}
