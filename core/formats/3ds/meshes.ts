import { mat4, vec3 } from 'gl-matrix';
import type { AssetMesh, Warn } from '../../asset/asset.ts';
import { transform } from '../../geometry/transform-vertices.ts';
import { LIMITS, tally } from '../../limits.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import { identity, storableInverseOf } from '../../model/frame.ts';
import { curveOf, type Curve } from './curves.ts';
import type { Placing } from './keyframer.ts';
import type { NamedObject, StoredMesh } from './objects.ts';

/** Makes a mesh once for all the placings that have one object, one pivot and the same morph targets. */
export class Meshes {
  private readonly known = memoize((_stored: StoredMesh) => new Map<string, AssetMesh>());
  private readonly allocate = tally(LIMITS.binaryBytes);

  constructor(
    private readonly named: (name: string) => NamedObject | undefined,
    private readonly warn: Warn,
  ) {}

  /** `weights` is present where it morphs. */
  place(stored: StoredMesh, { object, name, pivot, morphKeys }: Placing): { mesh: AssetMesh; weights?: Curve } {
    const targets = [...new Set(morphKeys.map((key) => key.object))].flatMap((target) => {
      const { mesh } = this.named(target) ?? {};
      if (mesh?.positions.length === stored.positions.length) return mesh === stored ? [] : { name: target, mesh };
      this.warn(`the morph target "${target}" of "${name}" is left out: it is not there, or has other vertices`);
      return [];
    });
    const morphNames = targets.length > 0 ? targets.map((target) => target.name) : undefined;
    const mesh = getOrInsert(this.known(stored), JSON.stringify([pivot, morphNames]), () => {
      this.allocate((1 + targets.length) * stored.positions.byteLength);
      const positions = aboutPivot(stored, pivot);
      const morphs = targets.map((target) => ({
        positions: aboutPivot(target.mesh, pivot).map((value, at) => value - positions[at]),
      }));
      return { ...meshOf(object, stored, positions, morphNames && morphs), morphNames };
    });
    if (!morphNames) return { mesh };
    this.allocate(8 * morphKeys.length * morphNames.length);
    const keys = morphKeys.map((key) => ({
      ...key,
      values: morphNames.map((target) => Number(target === key.object)),
    }));
    return { mesh, weights: curveOf(keys, []) };
  }
}

/** An object with vertices and no faces is a cloud of points. */
export function meshOf(
  name: string,
  { surfaces }: StoredMesh,
  positions: Float32Array,
  morphs?: { positions: Float32Array }[],
): AssetMesh {
  if (surfaces.length === 0 && positions.length > 0)
    return { name, surfaces, loose: [{ kind: 'points', material: -1, positions }] };
  return { name, surfaces: surfaces.map((surface) => ({ ...surface, positions, morphs })) };
}

/** Takes the vertices back into the object's own space. The keyframer leaves a mirror out, so x is turned over. */
function aboutPivot({ frame, positions: stored }: StoredMesh, pivot: number[]): Float32Array {
  const matrix = mat4.fromTranslation(identity(), vec3.negate([0, 0, 0], pivot as vec3));
  mat4.scale(matrix, matrix, [mat4.determinant(frame) < 0 ? -1 : 1, 1, 1]);
  mat4.multiply(matrix, matrix, storableInverseOf(frame) ?? identity());
  return transform(stored, stored.slice(), 3, matrix);
}
