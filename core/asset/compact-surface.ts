import { countOf, InputError } from '../diagnostic.ts';
import { asSigned, countingUp, countsUp, firstOutOfRange, lookUp, spread } from '../geometry/attribute.ts';
import { allFinite } from '../geometry/finite.ts';
import { morphsAt, sparseMorph, withEntries } from '../geometry/morphs.ts';
import { numberByFirstUse } from '../geometry/rebuild.ts';
import { mapValues } from '../map-values.ts';
import { mapLooseArrays, type FurtherSets, type LoosePart, type Morph } from '../model/model.ts';
import { emptySkin, JointSorter, MOST_INFLUENCES, setsOf, type Skin } from '../model/skin.ts';
import type { Surface, Warn } from './asset.ts';

/** A checked surface: its arrays hold only the vertices in use, all finite. */
export interface CompactSurface extends Surface {
  source: Surface;
  /** Present if some of its triangles are left out: the numbers of the others. */
  sourceTriangles?: Uint32Array;
  skin?: Skin;
  morphs?: Morph[];
}

const differInLength = (name: string): InputError => new InputError(`the vertex lists of "${name}" differ in length`);

export function compactSurface(source: Surface, name: string, warn: Warn): CompactSurface {
  const count = Math.floor(source.positions.length / 3);
  const stray = firstOutOfRange(asSigned(source.indices), count);
  if (stray >= 0) {
    const has = countOf(count, 'vertex', 'vertices');
    throw new InputError(`vertex ${source.indices[stray]} is out of range: "${name}" has ${has}`);
  }
  if (source.indices.length % 3 !== 0) throw new InputError(`the last triangle of "${name}" is cut short`);

  const surface = allFinite(source.positions) ? source : withoutBadTriangles(source, name, warn);
  const { indices, corners: firstCorners } = numberByFirstUse(surface.indices, new Int32Array(count).fill(-1));
  const rows = lookUp(firstCorners, surface.indices, new Uint32Array(firstCorners.length));
  const isCompact = rows.length === count && countsUp(asSigned(rows));
  const pick = (values: Float32Array, size: number): Float32Array => {
    if (values.length < size * count) throw differInLength(name);
    if (isCompact && allFinite(values)) return values.subarray(0, size * count);
    return finiteOf(spread({ size, values, rows }));
  };
  const { positions, normals, tangents, uvSets, colours, alphas, further, skin, morphs } = surface;
  const checked = morphs?.map((morph) => checkedMorph(morph, count, name));
  return {
    ...surface,
    source,
    indices,
    positions: pick(positions, 3),
    normals: normals && pick(normals, 3),
    tangents: tangents && pick(tangents, 4),
    uvSets: Array.from(uvSets, (uvs) => uvs && pick(uvs, 2)),
    colours: colours && pick(colours, 3),
    alphas: unlessOpaque(alphas && pick(alphas, 1)),
    further: further && mapValues(fitting(further, warn), ({ size, values }) => ({ size, values: pick(values, size) })),
    skin: skin && sortedSkin(skin, Math.floor(skin.weights.length / count), rows, warn),
    morphs: isCompact ? checked : checked && morphsAt(checked, rows),
  };
}

/** Checked points or lines, without those whose position is not a number. */
export function compactLoosePart(source: LoosePart, name: string, warn: Warn): LoosePart {
  const { kind, positions, alphas, further } = source;
  const ends = kind === 'lines' ? 2 : 1;
  const count = ends * Math.floor(positions.length / 3 / ends);
  const isGood = (vertex: number): boolean => {
    const first = vertex - (vertex % ends);
    return allFinite(positions.subarray(3 * first, 3 * (first + ends)));
  };
  const rows = allFinite(positions) ? undefined : countingUp(count).filter(isGood);
  if (rows) warn(`${kind} of "${name}" are left out: a position is not a number`);
  const part = { ...source, alphas: unlessOpaque(alphas), further: further && fitting(further, warn) };
  return mapLooseArrays(part, (values, size) => {
    if (values.length < size * count) throw differInLength(name);
    return finiteOf(rows ? spread({ size, values, rows }) : values.subarray(0, size * count));
  });
}

const finiteOf = (values: Float32Array): Float32Array =>
  allFinite(values) ? values : values.map((value) => (Number.isFinite(value) ? value : 0));

const unlessOpaque = (alphas?: Float32Array): Float32Array | undefined =>
  alphas?.some((alpha) => alpha < 1) ? alphas : undefined;

function fitting(further: FurtherSets, warn: Warn): FurtherSets {
  const fits = ([name, { size }]: [string, { size: number }]): boolean => {
    if (![1, 2, 3, 4].includes(size))
      warn(`the vertex attribute "${name}" is left out: it has ${size} numbers a vertex`);
    return [1, 2, 3, 4].includes(size);
  };
  return Object.fromEntries(Object.entries(further).filter(fits));
}

function checkedMorph({ vertices, positions, normals }: Partial<Morph>, count: number, name: string): Morph {
  if (vertices && firstOutOfRange(asSigned(vertices), count) >= 0)
    throw new InputError(`a morph target of "${name}" moves a vertex that is not there`);
  const length = 3 * (vertices?.length ?? count);
  const checked = (offsets: Float32Array | undefined): Float32Array | undefined => {
    if (offsets && offsets.length < length) throw differInLength(name);
    return offsets && finiteOf(offsets.subarray(0, length));
  };
  const morph = sparseMorph({ vertices, positions: checked(positions), normals: checked(normals) });
  const moved = morph.vertices;
  if (!vertices || moved.every((vertex, at) => at === 0 || vertex > moved[at - 1])) return morph;
  // Of two offsets for one vertex, the later wins.
  const order = countingUp(moved.length)
    .sort((a, b) => moved[a] - moved[b] || a - b)
    .filter((entry, at, all) => moved[entry] !== moved[all[at + 1]]);
  return withEntries(morph, order, lookUp(order, moved, new Uint32Array(order.length)));
}

function withoutBadTriangles(
  surface: Surface,
  name: string,
  warn: Warn,
): Surface & Pick<CompactSurface, 'sourceTriangles'> {
  const { indices, positions, smoothing } = surface;
  const isGood = new Uint8Array(indices.length / 3).fill(1);
  indices.forEach((vertex, corner) => {
    if (!allFinite(positions.subarray(3 * vertex, 3 * vertex + 3))) isGood[Math.floor(corner / 3)] = 0;
  });
  if (isGood.includes(0)) warn(`triangles of "${name}" are left out: a corner's position is not a number`);
  return {
    ...surface,
    sourceTriangles: countingUp(isGood.length).filter((triangle) => isGood[triangle]),
    indices: indices.filter((_, corner) => isGood[Math.floor(corner / 3)]),
    smoothing: typeof smoothing === 'object' ? smoothing.filter((_, triangle) => isGood[triangle]) : smoothing,
  };
}

function sortedSkin(
  { joints, weights }: NonNullable<Surface['skin']>,
  size: number,
  rows: Uint32Array,
  warn: Warn,
): Skin {
  const sets = setsOf(emptySkin(rows.length, Math.min(size, MOST_INFLUENCES)));
  const sorter = new JointSorter();
  let most = 0;
  for (let vertex = 0; vertex < rows.length; vertex++) {
    for (let at = size * rows[vertex]; at < size * (rows[vertex] + 1); at++) {
      if (weights[at] > 0 && weights[at] < Infinity) sorter.add(joints[at], weights[at]);
    }
    most = Math.max(most, sorter.store(sets, vertex));
  }
  if (most > MOST_INFLUENCES)
    warn(`some vertices follow more than ${MOST_INFLUENCES} joints: only the heaviest are kept`);
  return { ...sets[0], lighter: most > 4 ? sets.slice(1, Math.ceil(most / 4)) : undefined };
}
