// What the rules for occluders mean for a high model. It has no clips and often no materials, so each of its objects
// follows the low objects that it is paired with.

import { groupBy } from '../group-by.ts';
import { hiddenOf } from '../model/hidden.ts';
import { createMaterial } from '../model/material.ts';
import type { Model, Part } from '../model/model.ts';
import type { Body } from './bodies.ts';
import { NO_NAMES, rolesOf, type Roles } from './roles.ts';
import type { AlphaMask, BakeSubject, HighModel } from './subject.ts';

const ALL_HOLE: AlphaMask = { width: 1, height: 1, solid: new Uint8Array(1), uv: 0, transform: [1, 0, 0, 0, 1, 0] };

/** Gives each body its parts of the high model. One that shares its detail with others cannot leave, and joins the first. */
export function withDetail(lowBodies: Body[], { model, groups, isEachAlone }: HighModel): Body[] {
  const bodies = isEachAlone
    ? lowBodies.flatMap((body) =>
        [...groupBy(body.parts, ({ node }) => groups?.low[node]).values()].map((parts) => ({ ...body, parts })),
      )
    : lowBodies;
  const groupsOf = ({ parts }: Body): Set<number> => new Set(parts.map(({ node }) => groups?.low[node] ?? -1));
  const users = groupBy(
    bodies.flatMap((body) => [...groupsOf(body)]),
    (group) => group,
  );
  const canLeave = (body: Body): boolean =>
    [...groupsOf(body)].every((group) => group >= 0 && users.get(group)?.length === 1);
  const leaving = new Set(bodies.slice(1).filter(canLeave));
  const staying = { parts: bodies.flatMap((body) => (leaving.has(body) ? [] : body.parts)), isGrounded: true };
  const owners = new Map([...leaving].flatMap((body, at) => [...groupsOf(body)].map((group) => [group, at + 1])));
  const detail = groupBy(model.parts, ({ node }) => owners.get(groups?.high[node] ?? -1) ?? 0);
  return [staying, ...leaving].map((body, at) => ({ ...body, context: [], detail: detail.get(at) ?? [] }));
}

/** For the parts of the high model. Where its partners were given a role, or are all glass, that decides. */
export function detailCasts(bodies: Body[], { model, groups }: HighModel, roles: Roles, raw = false): Roles['casts'] {
  const own = rolesOf(model, NO_NAMES, raw);
  const hidden = hiddenOf(model.nodes);
  const apart = new Set(bodies.slice(1).flatMap(({ detail = [] }) => detail));
  const partners = groupBy(
    bodies.flatMap(({ parts }) => parts),
    ({ node }) => groups?.low[node] ?? -1,
  );
  partners.delete(-1);
  return (part) => {
    const lows = partners.get(groups?.high[part.node] ?? -1) ?? [];
    if (lows.length > 0 && !lows.some(roles.casts)) return false;
    if (lows.some((low) => roles.chosen[low.node]?.startsWith('cast'))) return true;
    return own.casts(part) && (raw || !hidden[part.node] || apart.has(part));
  };
}

/** Detail is found on the casters, so a part that casts nothing stays among them, as one hole. */
export function seeingThrough(
  model: Model,
  masks: BakeSubject['masks'],
  casts: (part: Part) => boolean,
): { model: Model; masks: BakeSubject['masks'] } {
  const { parts, materials } = model;
  return {
    model: {
      ...model,
      parts: parts.map((part) => (casts(part) ? part : { ...part, material: materials.length })),
      materials: [...materials, createMaterial('clear', { twoSided: true })],
    },
    masks: [...materials.map((_, at) => masks?.[at] ?? []), [ALL_HOLE]],
  };
}
