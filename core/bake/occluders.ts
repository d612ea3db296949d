// Arranges what a bake's rays meet. Bodies that must not shade one another are moved out of one another's reach, as an
// artist explodes a model, so that one bake serves any number of them.

import { mat4 } from 'gl-matrix';
import { boundsOfParts, propOnFloor } from '../geometry/floor.ts';
import { joinPieces, type Piece } from '../geometry/join-pieces.ts';
import { meshOfParts } from '../geometry/rebuild.ts';
import { diagonalOf, unionOf, type Bounds } from '../model/bounds.ts';
import { identity } from '../model/frame.ts';
import { hiddenOf } from '../model/hidden.ts';
import { createMaterial } from '../model/material.ts';
import type { Mesh, Model, Part, Vec3 } from '../model/model.ts';
import { inRow, joinIndices } from '../model/parts.ts';
import type { BakeSettings } from '../recipe/bake-settings.ts';
import { resolveDistance, type Distance } from '../recipe/kinds.ts';
import { bodiesOf, type Body } from './bodies.ts';
import { detailCasts, seeingThrough, withDetail } from './high-occluders.ts';
import type { Roles } from './roles.ts';
import type { BakeSubject } from './subject.ts';

/** In diagonals. The kernels' tolerances grow with the whole scene, so the ground ends here, in a rim for a horizon. */
const HORIZON = 12;
/** Of the scene's diagonal. Rays start a little off their surface, and those of a face on the ground must still meet it. */
const GROUND_GAP = 3e-5;
const SPACING = 1.05;

export interface Arrangement {
  /** For the kinds that describe the surface itself: each object is in its place, and glass is solid. */
  inPlace: Pick<BakeSubject, 'model' | 'high' | 'casters' | 'masks' | 'nodes' | 'diagonal'>;
  /** For the kinds that describe what shades it. It is `inPlace` itself where nothing differs. */
  shaded: Arrangement['inPlace'];
  /** In place of the setting, for `shaded`. It is shorter only where a longer ray could meet nothing of its own body's. */
  maxDistance: Distance;
}

/** In `model` the copies have been given vertices. A high model casts in the model's place. */
export function arrange(
  { model, high, masks, raw }: Pick<BakeSubject, 'model' | 'high' | 'masks' | 'raw'>,
  roles: Roles,
  { ground, maxDistance }: Pick<BakeSettings, 'ground' | 'maxDistance'>,
): Arrangement {
  const { mesh } = model;
  const parts = model.parts.filter((part) => roles.receives(part.node) || roles.casts(part));
  const hidden = hiddenOf(model.nodes);
  const shown = parts.filter(({ node }) => raw || !hidden[node]);
  const measured = shown.length > 0 ? shown : parts;
  const whole = boundsOfParts(mesh, measured);
  const baked = measured.filter(({ node }) => roles.receives(node));
  const own = baked.length % measured.length === 0 ? whole : boundsOfParts(mesh, baked);
  const prop = raw ? undefined : propOnFloor({ mesh, parts: baked }, own);
  const receivers = model.parts.filter(({ node }) => roles.receives(node));
  const inPlace = {
    model,
    diagonal: diagonalOf(prop ?? own) || undefined,
    nodes: receivers.length < model.parts.length ? new Set(receivers.map(({ node }) => node)) : undefined,
    casters: high || parts.length === model.parts.length ? undefined : { ...model, parts },
  };

  const source = high?.model ?? model;
  const lowBodies: Body[] = raw ? [{ parts, context: [], isGrounded: true }] : bodiesOf(model, parts, roles);
  const bodies = high ? withDetail(lowBodies, high) : lowBodies;
  const casts = high ? detailCasts(bodies, high, roles, raw) : roles.casts;
  const casting = bodies.map(({ parts, detail = parts }) => detail);
  if (!ground && bodies.length === 1 && casting[0].every(casts)) return { inPlace, shaded: inPlace, maxDistance };

  const boxes = bodies.map(({ parts, context, detail = [] }) =>
    unionOf([
      boundsOfParts(mesh, [...parts, ...context]),
      ...(detail.length > 0 ? [boundsOfParts(source.mesh, detail)] : []),
    ]),
  );
  const longest = diagonalOf(unionOf([whole, ...boxes])) * (ground ? HORIZON : 1);
  const asked = resolveDistance(maxDistance, inPlace.diagonal ?? 0);
  const reach = Math.min(asked, longest);
  const level = Math.min(whole.min[1], ground && high ? boundsOfParts(source.mesh, source.parts).min[1] : Infinity);
  const isOnGround = bodies.map(({ isGrounded }) => ground && isGrounded);
  const rooms = boxes.map((box, at) => (isOnGround[at] ? roomAround(box, level, reach) : box));
  const { offsets, extent } = spaceOut(rooms, SPACING * reach);

  const lowParts = bodies.map((body) => body.parts);
  const moved = exploded(model, lowParts, offsets);
  const movedHigh = high && {
    ...high,
    model: exploded(high.model, casting, offsets),
    cage:
      high.cage && exploded({ ...model, mesh: { ...mesh, positions: high.cage } }, lowParts, offsets).mesh.positions,
  };
  const solid = movedHigh
    ? seeingThrough(movedHigh.model, masks, casts)
    : { model: { ...moved, parts: casting.flat().filter(casts) }, masks };
  const casters = withAdded(solid.model, [
    ...bodies.map(({ context }, at) => copyOf(mesh, context.filter(casts), offsets[at])),
    ...rooms.flatMap((room, at) =>
      isOnGround[at] ? groundOf(room, GROUND_GAP * extent, offsets[at], solid.model) : [],
    ),
  ]);
  return {
    inPlace,
    shaded: { ...inPlace, model: moved, high: movedHigh, casters, masks: solid.masks },
    maxDistance: bodies.length > 1 && asked > reach ? reach : maxDistance,
  };
}

/** With the ground that its rays can reach. */
function roomAround({ min, max }: Bounds, level: number, reach: number): Bounds {
  const margin = SPACING * reach;
  return {
    min: [min[0] - margin, Math.min(level, min[1]), min[2] - margin],
    max: [max[0] + margin, max[1], max[2] + margin],
  };
}

/** Stacks the boxes in rows and layers, `gap` apart. The first stays where it is. */
function spaceOut(boxes: Bounds[], gap: number): { offsets: Vec3[]; extent: number } {
  const sizes = boxes.map(({ min, max }) => max.map((most, axis) => most - min[axis] + gap));
  const side = Math.cbrt(sizes.reduce((sum, [x, y, z]) => sum + x * y * z, 0));
  const [next, ends, most]: Vec3[] = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  const offsets = boxes.map(({ min }, at) => {
    if (next[0] > side) [next[0], next[2]] = [0, ends[2]];
    if (next[2] > side) [next[1], next[2], ends[2]] = [ends[1], 0, 0];
    const offset = min.map((least, axis) => boxes[0].min[axis] + next[axis] - least) as Vec3;
    for (let axis = 0; axis < 3; axis++) {
      ends[axis] = Math.max(ends[axis], next[axis] + sizes[at][axis]);
      most[axis] = Math.max(most[axis], ends[axis] - gap);
    }
    next[0] += sizes[at][0];
    return offset;
  });
  return { offsets, extent: Math.hypot(...most) };
}

function exploded(model: Model, bodies: Part[][], offsets: Vec3[]): Model {
  if (bodies.length === 1) return model;
  const { positions: from, indices } = model.mesh;
  const positions = from.slice();
  for (let body = 1; body < bodies.length; body++) {
    for (const vertex of joinIndices(indices, bodies[body]))
      for (let axis = 0; axis < 3; axis++) positions[3 * vertex + axis] = from[3 * vertex + axis] + offsets[body][axis];
  }
  return { ...model, mesh: { ...model.mesh, positions } };
}

/** Triangles that only cast. Its parts are in a row, and cover its mesh. */
interface Addition extends Piece {
  parts: Omit<Part, 'firstTriangle'>[];
}

const shapeOf = ({ positions, normals, uvSets, indices }: Mesh): Mesh => ({ positions, normals, uvSets, indices });

function copyOf(mesh: Mesh, parts: Part[], offset: Vec3): Addition {
  const scratch = new Int32Array(parts.length > 0 ? mesh.positions.length / 3 : 0).fill(-1);
  return { mesh: meshOfParts(shapeOf(mesh), parts, scratch), matrix: mat4.fromTranslation(identity(), offset), parts };
}

/** An open tray. The horizon is level with the eye, so the rim ends halfway up the model. */
function groundOf({ min, max }: Bounds, gap: number, offset: Vec3, { materials }: Model): Addition {
  const ring = (y: number): number[] => [min[0], y, min[2], min[0], y, max[2], max[0], y, max[2], max[0], y, min[2]];
  const rim = [0, 1, 2, 3].flatMap((at) => [at, at + 4, (at + 1) % 4, (at + 1) % 4, at + 4, ((at + 1) % 4) + 4]);
  const indices = Uint32Array.of(0, 1, 2, 0, 2, 3, ...rim);
  return {
    mesh: { positions: Float32Array.of(...ring(min[1] - gap), ...ring((min[1] + max[1]) / 2)), uvSets: [], indices },
    matrix: mat4.fromTranslation(identity(), offset),
    parts: [{ node: 0, material: materials.length, triangleCount: indices.length / 3, uvSetMask: 0 }],
  };
}

function withAdded(model: Model, all: Addition[]): Model {
  const additions = all.filter(({ parts }) => parts.length > 0);
  if (additions.length === 0) return model;
  const parts = additions.flatMap((one) => one.parts);
  return {
    ...model,
    mesh: joinPieces([{ mesh: shapeOf(model.mesh), matrix: identity() }, ...additions], false),
    parts: [...model.parts, ...inRow(parts, model.mesh.indices.length / 3)],
    materials: [...model.materials, createMaterial('ground', { twoSided: true })],
  };
}
