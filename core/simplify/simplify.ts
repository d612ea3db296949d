import { canMove } from '../animation/pose-mesh.ts';
import { unwrap } from '../geometry/unwrap.ts';
import { mapsOf, type Material } from '../model/material.ts';
import type { Model } from '../model/model.ts';
import { areasOf, uvSetsOf, type Kept } from './attributes.ts';
import { lowNormalsOf } from './low-normals.ts';
import { reducedModel } from './reduced-model.ts';
import { startReducer, type Reduction } from './reducer.ts';
import { drawnBy, drawnDiagonalOf, regionsOf, type Run } from './runs.ts';
import { unmetTarget } from './unmet-target.ts';

/** A map that is shown this many times over would lose too much in one new layout. */
const TILED = 2;
/** UVs are kept while that makes the error no more than this many times larger, or leaves it under a share of the size. */
const [MOST_COST, SMALL_ERROR] = [2, 0.005];
/** With more of its corners on borders than this share, a model spends its triangles on those, and not on its shape. */
const CROWDED = 0.5;

export interface Wishes {
  triangles: number;
  /** Of the maps that will be baked. */
  size: number;
  /** The materials whose maps cannot be carried to a new layout. */
  bound: Set<number>;
  /** The materials whose maps have holes. */
  cutOut: Set<number>;
}

export interface Simplified {
  /** With the source's materials. Its corners are those of `reduction`. */
  model: Model;
  reduction: Reduction;
  /** By material. */
  kept: Kept[];
  /** The new one. It takes the place of set 0 unless a material keeps its UVs. */
  uvSet: number;
  /** By node: those with the same number are one surface. */
  groups: number[];
  /** Kept UVs could not keep their seams. */
  crossesSeams: boolean;
}

type Attempt = Pick<Simplified, 'reduction' | 'kept' | 'groups' | 'crossesSeams'>;

/** The model with at most so many triangles, and a new UV set to bake on. Throws an `InputError` if it cannot be. */
export async function simplify(model: Model, runs: Run[], wishes: Wishes): Promise<Simplified> {
  const { triangles, bound, cutOut } = wishes;
  const tiled = tiledMaterialsOf(model, runs);
  const keeping = (keeps: (material: number) => boolean): Kept[] =>
    model.materials.map((material, at) => {
      const uvs = keeps(at) && mapsOf(material).length > 0;
      return { uvs, normals: uvs && followsUvs(material) && (bound.has(at) || tiled.has(at)) };
    });
  const fewest = keeping((at) => bound.has(at));
  const most = keeping((at) => bound.has(at) || tiled.has(at) || cutOut.has(at));

  const free = await attempt(model, runs, fewest, triangles, true);
  const held = most.some(({ uvs }, at) => uvs !== fewest[at].uvs) && (await attempt(model, runs, most, triangles));
  const isWorthIt =
    held && held.reduction.error <= Math.max(MOST_COST * free.reduction.error, SMALL_ERROR * drawnDiagonalOf(model));
  const { reduction, kept, groups, crossesSeams } = isWorthIt ? held : free;

  const normals = lowNormalsOf(model.mesh, reduction);
  for (const { material, firstTriangle, triangleCount } of reduction.runs) {
    for (let at = 9 * firstTriangle; kept[material].normals && at < 9 * (firstTriangle + triangleCount); at++)
      normals[at] = model.mesh.normals[3 * model.mesh.indices[reduction.looks[Math.floor(at / 3)]] + (at % 3)];
  }
  const unwrapped = unwrap(reducedModel(model, reduction, normals), wishes.size);
  const keepsUvs = kept.some(({ uvs }) => uvs);
  return {
    model: keepsUvs ? unwrapped : withLastUvsFirst(unwrapped),
    uvSet: keepsUvs ? model.mesh.uvSets.length : 0,
    groups,
    reduction,
    kept,
    crossesSeams,
  };
}

/** It has directions that count from its UVs. */
const followsUvs = ({ maps }: Material): boolean => Boolean(maps.normal ?? maps.clearcoatNormal ?? maps.anisotropy);

function tiledMaterialsOf({ mesh, materials }: Model, runs: Run[]): Set<number> {
  const covers = materials.map(() => 0);
  for (const run of runs) {
    const maps = mapsOf(materials[run.material]);
    const areas = new Map(uvSetsOf(materials[run.material], mesh).map((set) => [set, areasOf(mesh, run, set).uv]));
    const shown = maps.map(([, { uv, transform: t }]) => (areas.get(uv) ?? 0) * Math.abs(t[0] * t[4] - t[1] * t[3]));
    covers[run.material] += Math.max(0, ...shown);
  }
  return new Set([...covers.keys()].filter((material) => covers[material] > TILED));
}

async function attempt(model: Model, runs: Run[], kept: Kept[], target: number, mustMeet = false): Promise<Attempt> {
  const reducer = await startReducer(model, runs, kept);
  const keepsUvs = kept.some(({ uvs }) => uvs);
  const isRigid = !canMove(model);
  const regions = regionsOf(model, runs, ({ node, material, instances }, at) =>
    kept[material].uvs ? `run ${at}` : isRigid && instances === 1 ? '' : `node ${node}`,
  );
  let [crossesSeams, isJoined] = [false, false];
  function reduce(count: number): Reduction {
    // A vertex that moved would take its UVs along, and the map with them.
    const freedom = { mayMove: !keepsUvs, regions: undefined as number[] | undefined };
    let reduction = reducer.reduce(count, freedom);
    const isMissed = (): boolean => drawnBy(reduction.runs) > count;
    if (regions && (isMissed() || reduction.heldShare > CROWDED))
      reduction = reducer.reduce(count, Object.assign(freedom, { regions }));
    isJoined = freedom.regions !== undefined;
    crossesSeams = mustMeet && keepsUvs && isMissed();
    return crossesSeams ? reducer.reduce(count, { ...freedom, mayCrossSeams: true }) : reduction;
  }
  const reduction = reduce(target);
  if (mustMeet && reduction.error === Infinity) throw unmetTarget('it', target, reduce);
  // Otherwise each object takes detail from itself alone, though it may touch another or lie in the same place.
  const groups = isJoined ? reducer.touchingNodes(model.nodes.length) : [...model.nodes.keys()];
  return { reduction, kept, groups, crossesSeams };
}

function withLastUvsFirst(model: Model): Model {
  const { mesh, parts } = model;
  const uvSets = [...mesh.uvSets.slice(-1), ...mesh.uvSets.slice(1, -1)];
  const all = 2 ** uvSets.length - 1;
  return {
    ...model,
    mesh: { ...mesh, uvSets },
    parts: parts.map((part) => ({ ...part, uvSetMask: (part.uvSetMask & all) | 1 })),
  };
}
