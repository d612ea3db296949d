import { mat4, vec3 } from 'gl-matrix';
import { groupBy } from '../group-by.ts';
import { memoize } from '../memoize.ts';
import { frameOf, identity, matrixOf, product } from '../model/frame.ts';
import type { Copy, LoosePart, SceneNode } from '../model/model.ts';
import type { Asset, AssetMesh, Surface, Warn } from './asset.ts';
import { compactLoosePart, compactSurface, type CompactSurface } from './compact-surface.ts';
import { jointsInUse, type Binding, type Rig } from './rig.ts';

/** A mesh that has been checked, with only the surfaces and loose parts that hold something. */
export interface CompactMesh {
  source: AssetMesh;
  surfaces: CompactSurface[];
  loose: LoosePart[];
}

/** One use of a mesh by a node. */
export interface Instance {
  node: number;
  mesh: CompactMesh;
  /** Takes the mesh into model space. */
  matrix: mat4;
  /** What takes that one's place for the skinned surfaces, and the model's number for each of their joints. */
  binding?: Binding;
}

/** A frame whose volume is under this share of a box with its longest axis is as good as flat. */
const FLATNESS = 1e-6;
/** A later instance holds the vertices only if it keeps them this many times more exactly. */
const MUCH_BETTER = 4;

export function instancesOf(asset: Asset, nodes: SceneNode[], rig: Rig, warn: Warn): Instance[] {
  let name = '';
  const compact = memoize((surface: Surface) => compactSurface(surface, name, warn));
  const meshOf = memoize((source: AssetMesh): CompactMesh => ({
    source,
    surfaces: source.surfaces.map(compact).filter(({ indices }) => indices.length > 0),
    loose: (source.loose ?? [])
      .map((part) => compactLoosePart(part, name, warn))
      .filter(({ positions }) => positions.length > 0),
  }));
  const jointsOf = memoize(({ surfaces }: CompactMesh) => jointsInUse(surfaces));

  return asset.nodes.flatMap(({ mesh: source, joints }, node): Instance[] => {
    name = nodes[node].name;
    const mesh = source && meshOf(source);
    if (!mesh || mesh.surfaces.length + mesh.loose.length === 0) return [];
    const { origin } = source;
    const fromOrigin = (matrix: mat4): mat4 => (origin ? mat4.translate(identity(), matrix, origin) : matrix);
    const binding = joints && rig.bind(joints, jointsOf(mesh));
    const matrix = fromOrigin(matrixOf(nodes[node].frame));
    return [{ node, mesh, matrix, binding: binding && { ...binding, matrix: fromOrigin(binding.matrix) } }];
  });
}

/**
 * Sorts the instances into those that get vertices and the copies of those. `holders` has, for each mesh, the one that
 * keeps it best.
 */
export function shareVertices(instances: Instance[]): { stored: Instance[]; copies: Copy[]; holders: Instance[] } {
  const copies = new Map<number, Copy>();
  const holders = [...groupBy(instances, ({ mesh }) => mesh).values()].map((all) => {
    if (all.length === 1) return all[0];
    for (const alike of groupBy(all.filter(canShare), ({ binding }) => !binding).values()) {
      const original = mostExact(alike);
      const unplace = mat4.invert(identity(), matrixFor(original));
      for (const instance of alike) {
        const copy = instance !== original && unplace && copyOf(instance, original, unplace);
        if (copy) copies.set(instance.node, copy);
      }
    }
    return mostExact(all.filter(({ node }) => !copies.has(node)));
  });
  return {
    stored: instances.filter(({ node }) => !copies.has(node)),
    copies: [...copies.values()].sort((a, b) => a.node - b.node),
    holders,
  };
}

const matrixFor = ({ matrix, binding }: Instance): mat4 => binding?.matrix ?? matrix;

/** A copy has one frame, so a mesh that is skinned only in part cannot be one. Nor is a flat one: it has other normals. */
function canShare(instance: Instance): boolean {
  const { mesh, binding } = instance;
  if (binding && (mesh.loose.length > 0 || mesh.surfaces.some(({ skin }) => !skin))) return false;
  return coarseness(instance) < Infinity;
}

/** How much rounding in model space costs a mesh of size 1. */
function coarseness(instance: Instance): number {
  const matrix = matrixFor(instance);
  const lengthAt = (at: number): number => vec3.length([matrix[at], matrix[at + 1], matrix[at + 2]]);
  const longest = Math.max(lengthAt(0), lengthAt(4), lengthAt(8));
  const thinnest = Math.abs(mat4.determinant(matrix)) / longest ** 2;
  return thinnest > FLATNESS * longest ? (longest + lengthAt(12)) / thinnest : Infinity;
}

function mostExact(instances: Instance[]): Instance {
  const errors = instances.map(coarseness);
  const least = errors.reduce((a, b) => Math.min(a, b));
  return instances[errors.findIndex((error) => error <= MUCH_BETTER * least)];
}

function copyOf(instance: Instance, original: Instance, unplace: mat4): Copy | undefined {
  const frame = frameOf(product(matrixFor(instance), unplace));
  if (!frame.every((value) => Number.isFinite(Math.fround(value)))) return undefined;
  const copy = { node: instance.node, of: original.node, frame };
  if (!original.binding) return copy;
  const joints = new Map<number, number>();
  for (const [index, number] of original.binding.numbers) {
    const own = instance.binding?.numbers.get(index) ?? number;
    // The original has one joint where this has two.
    if ((joints.get(number) ?? own) !== own) return undefined;
    joints.set(number, own);
  }
  return { ...copy, joints };
}
