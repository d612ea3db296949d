import type { AlphaMask } from '../../core/bake/subject.ts';
import { createMaterial, type UvTransform } from '../../core/model/material.ts';
import { IDENTITY_FRAME, type Model, type Part, type Vec3 } from '../../core/model/model.ts';
import { add, axesAbout, cross, scale, subtract, unit } from './vectors.ts';

/** A rectangle of the map. */
export type Chart = [u: number, v: number, width: number, height: number];

/** A surface over the unit square, cut into `steps` by `steps` quads. It faces along d/ds x d/dt. */
export interface Patch {
  at: (s: number, t: number) => Vec3;
  steps: number;
  /** Without one it only casts shadows. */
  chart?: Chart;
  /** Stands in for the true normal. */
  normalAt?: (point: Vec3) => Vec3;
  /** 0, the default, is one-sided, and 1 is two-sided. */
  material?: number;
}

export const WHOLE_MAP: Chart = [0, 0, 1, 1];

export function quad(corner: Vec3, alongS: Vec3, alongT: Vec3, chart?: Chart): Patch {
  return { at: (s, t) => add(add(corner, alongS, s), alongT, t), steps: 1, chart };
}

/** Two units square at y = 0, facing up. Columns run along +x from 0, and rows along +z from 0. */
export function floor(chart: Chart = WHOLE_MAP): Patch {
  return quad([0, 0, 2], [2, 0, 0], [0, 0, -2], chart);
}

/** Faces outwards when the edges are right-handed. */
export function box(corner: Vec3, edges: [Vec3, Vec3, Vec3]): Patch[] {
  return edges.flatMap((edge, axis) => {
    const [first, second] = [edges[(axis + 1) % 3], edges[(axis + 2) % 3]];
    return [quad(corner, second, first), quad(add(corner, edge), first, second)];
  });
}

/** In line with the axes. */
export function block(corner: Vec3, [x, y, z]: Vec3): Patch[] {
  return box(corner, [
    [x, 0, 0],
    [0, y, 0],
    [0, 0, z],
  ]);
}

/** Gives each patch a square of the map, with gutters between. */
export function unwrapped(patches: Patch[]): Patch[] {
  const across = Math.ceil(Math.sqrt(patches.length));
  return patches.map((patch, index) => {
    const [column, row] = [index % across, Math.floor(index / across)];
    return { ...patch, chart: [(column + 0.07) / across, (row + 0.07) / across, 0.86 / across, 0.86 / across] };
  });
}

export function moved(patches: Patch[], place: (point: Vec3) => Vec3): Patch[] {
  return patches.map((patch) => ({ ...patch, at: (s, t) => place(patch.at(s, t)) }));
}

function normalOf({ at, normalAt }: Patch, s: number, t: number): Vec3 {
  if (normalAt) return normalAt(at(s, t));
  const step = 1e-4;
  return unit(cross(subtract(at(s + step, t), at(s - step, t)), subtract(at(s, t + step), at(s, t - step))));
}

/** Each patch becomes an object, named "patch 0" and so on. */
export function modelOf(patches: Patch[]): Model {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  const parts = patches.map((patch, node): Part => {
    const { steps, material = 0, chart: [u, v, width, height] = [0, 0, 0, 0] } = patch;
    const firstTriangle = indices.length / 3;
    for (let row = 0; row <= steps; row++) {
      for (let column = 0; column <= steps; column++) {
        const [s, t] = [column / steps, row / steps];
        const [here, above] = [positions.length / 3, positions.length / 3 + steps + 1];
        positions.push(...patch.at(s, t));
        normals.push(...normalOf(patch, s, t));
        uvs.push(u + s * width, v + t * height);
        if (row < steps && column < steps) indices.push(here, here + 1, above + 1, here, above + 1, above);
      }
    }
    return { node, material, firstTriangle, triangleCount: 2 * steps * steps, uvSetMask: 1 };
  });
  return {
    mesh: {
      positions: Float32Array.from(positions),
      normals: Float32Array.from(normals),
      uvSets: [Float32Array.from(uvs)],
      indices: Uint32Array.from(indices),
    },
    parts,
    nodes: parts.map(({ node }) => ({ name: `patch ${node}`, parent: -1, isObject: true, frame: [...IDENTITY_FRAME] })),
    materials: [createMaterial('paint'), createMaterial('card', { twoSided: true })],
  };
}

export const TWO_SIDED = 1;

/** Adds a second UV set, which runs from 0 to 1 over each patch. */
export function maskableModelOf(patches: Patch[]): Model {
  const model = modelOf(patches);
  model.mesh.uvSets.push(...modelOf(patches.map((patch) => ({ ...patch, chart: WHOLE_MAP }))).mesh.uvSets);
  return model;
}

/** A mask over the second UV set, drawn with `#` where it is solid. */
export function maskOf(rows: string[], transform: UvTransform = [1, 0, 0, 0, 1, 0]): AlphaMask {
  const solid = Uint8Array.from(rows.join(''), (texel) => Number(texel === '#'));
  return { width: rows[0].length, height: rows.length, solid, uv: 1, transform };
}

/** Rolling ground with boxes, a pipe and long thin cards on and through it. */
export function randomScene(seed: number): Patch[] {
  let state = Math.imul(seed, 0x9e3779b1);
  const between = (low: number, high: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
  const spot = (): Vec3 => [between(-1.5, 1.5), between(-0.2, 0.4), between(-1.5, 1.5)];
  const randomAxes = (): [Vec3, Vec3, Vec3] => {
    const axis = unit([between(-1, 1), between(-1, 1), between(-1, 1)]);
    return [axis, ...axesAbout(axis)];
  };

  const phase = between(0, 6);
  const ground: Patch = {
    at: (s, t) => [4 * s - 2, 0.2 * Math.sin(5 * s + phase) * Math.cos(4 * t), 2 - 4 * t],
    steps: 8,
  };
  const [start, [along, side, up]] = [spot(), randomAxes()];
  const pipe: Patch = {
    at: (s, t) => add(add(add(start, along, 2 * t - 1), side, 0.3 * Math.cos(6 * s)), up, 0.3 * Math.sin(6 * s)),
    steps: 6,
  };
  const boxes = [0, 1, 2].flatMap(() => {
    const [x, y, z] = randomAxes().map((axis) => scale(axis, between(0.3, 1.2)));
    return box(spot(), [x, y, z]);
  });
  const cards = [0, 1, 2, 3, 4].map(() => {
    const [long, short] = randomAxes();
    return quad(spot(), scale(long, 2), scale(short, between(0.02, 0.2)));
  });
  return unwrapped([ground, pipe, ...boxes, ...cards]);
}
