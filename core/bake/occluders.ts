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
import type { Roles } from './roles.ts';
import type { BakeSubject } from './subject.ts';

/** In diagonals. The kernels' tolerances grow with the whole scene, so the ground ends here, in a rim for a horizon. */
const HORIZON = 12;
/** Of the scene's diagonal. Rays start a little off their surface, and those of a face on the ground must still meet it. */
const GROUND_GAP = 3e-5;
const SPACING = 1.05;

export interface Arrangement {
  /** For the kinds that describe the surface itself: each object is in its place, and glass is solid. */
  inPlace: Pick<BakeSubject, 'model' | 'casters' | 'nodes' | 'diagonal'>;
  /** For the kinds that describe what shades it. It is `inPlace` itself where nothing differs. */
  shaded: Arrangement['inPlace'];
  /** In place of the setting, for `shaded`. It is shorter only where a longer ray could meet nothing of its own body's. */
  maxDistance: Distance;
}

/** In `model` the copies have been given vertices. A high model casts as it is, in the model's place. */
export function arrange(
  { model, high, raw }: Pick<BakeSubject, 'model' | 'high' | 'raw'>,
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
  const casts = high ? () => true : roles.casts;
  const bodies =
    raw || high
      ? [{ parts: high?.model.parts ?? parts, context: [], isGrounded: true }]
      : bodiesOf(model, parts, roles);
  if (!ground && bodies.length === 1 && parts.every(casts)) return { inPlace, shaded: inPlace, maxDistance };

  const boxes = bodies.map((body) => boundsOfParts(source.mesh, [...body.parts, ...body.context]));
  const longest = diagonalOf(unionOf([whole, ...boxes])) * (ground ? HORIZON : 1);
  const asked = resolveDistance(maxDistance, inPlace.diagonal ?? 0);
  const reach = Math.min(asked, longest);
  const level = Math.min(whole.min[1], high ? boxes[0].min[1] : Infinity);
  const isOnGround = bodies.map(({ isGrounded }) => ground && isGrounded);
  const rooms = boxes.map((box, at) => (isOnGround[at] ? roomAround(box, level, reach) : box));
  const { offsets, extent } = spaceOut(rooms, SPACING * reach);

  const moved = bodies.length > 1 ? exploded(model, bodies, offsets) : model;
  const casters = withAdded({ ...(high?.model ?? moved), parts: bodies.flatMap((body) => body.parts.filter(casts)) }, [
    ...bodies.map(({ context }, at) => copyOf(mesh, context.filter(casts), offsets[at])),
    ...rooms.flatMap((room, at) => (isOnGround[at] ? groundOf(room, GROUND_GAP * extent, offsets[at], source) : [])),
  ]);
  return {
    inPlace,
    shaded: { ...inPlace, model: moved, casters },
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

function exploded(model: Model, bodies: Body[], offsets: Vec3[]): Model {
  const { positions: from, indices } = model.mesh;
  const positions = from.slice();
  for (let body = 1; body < bodies.length; body++) {
    for (const vertex of joinIndices(indices, bodies[body].parts))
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
