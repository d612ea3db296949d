import { Matrix4, Vector3, Vector4, type Quaternion, type Sphere } from 'three';
import type { PlacedCloud } from '../../runtime/reach.ts';

/** All that framing must hold: each object's vertices, and the matrix that takes them to the world. */
export type Outline = { clouds: PlacedCloud[]; matrix: Matrix4 }[];

/** The share of the picture that a fitted outline spans. The rest is room for a shadow and for the width of points. */
const FILLED_SHARE = 0.86;
/** In radii. It keeps the tip of a needle that is seen end on behind the near plane. */
const LEAST_GAP = 1 / 150;
const [MOST_CENTRING_STEPS, SLOPE_TOLERANCE] = [6, 1e-3];

/**
 * The nearest place from which a perspective camera sees the whole outline, centred, however it is turned among `turns`.
 * That is from the sphere's centre, along the camera's own axes. `slopes` are the tangents of half its field of view.
 */
export function eyeFor(outline: Outline, sphere: Sphere, turns: Quaternion[], slopes: [x: number, y: number]): Vector3 {
  const views = turns.flatMap((turn) => {
    const toView = new Matrix4().makeRotationFromQuaternion(turn).setPosition(sphere.center).invert();
    return outline.map(({ clouds, matrix }) => ({ clouds, matrix: toView.clone().multiply(matrix) }));
  });
  /** Where two opposite sides of a frustum touch the outline. */
  const touching = (axis: number, slope: number): Vector3[] =>
    [1, -1].map((side) => farthestAlong(new Vector3(0, 0, slope).setComponent(axis, side), views));
  const sides = slopes.map((whole, axis) => {
    const slope = FILLED_SHARE * whole;
    const [high, low] = touching(axis, slope);
    const width = high.getComponent(axis) - low.getComponent(axis);
    return { slope, high, low, distance: (width / slope + high.z + low.z) / 2 };
  });
  const nearest = farthestAlong(new Vector3(0, 0, 1), views).z;
  const distance = Math.max(...sides.map((side) => side.distance), nearest + LEAST_GAP * sphere.radius);

  // In the looser direction, the frustum narrows until it touches on both sides.
  const [x, y] = sides.map(({ slope, high, low }, axis) => {
    for (let step = 0; ; step++) {
      const narrower = (high.getComponent(axis) - low.getComponent(axis)) / (2 * distance - high.z - low.z);
      if (step === MOST_CENTRING_STEPS || Math.abs(slope - narrower) < SLOPE_TOLERANCE * slopes[axis])
        return high.getComponent(axis) - narrower * (distance - high.z);
      slope = narrower;
      [high, low] = touching(axis, slope);
    }
  });
  return new Vector3(x, y, distance);
}

/** Exact, though it looks at the positions only of those clouds whose boxes reach farther than what it has found. */
function farthestAlong(way: Vector3, outline: Outline): Vector3 {
  const [point, outer, inner] = [new Vector3(), new Vector4(), new Vector4()];
  let farthest = -Infinity;
  for (const { clouds, matrix } of outline) {
    pullBack(outer.set(way.x, way.y, way.z, 0), matrix);
    const boundOf = (placed: PlacedCloud): number => {
      const { x, y, z, w } = pullBack(inner.copy(outer), placed.matrix);
      const { min, max } = placed.cloud.box;
      return x * (x > 0 ? max.x : min.x) + y * (y > 0 ? max.y : min.y) + z * (z > 0 ? max.z : min.z) + w;
    };
    const visit = (placed: PlacedCloud): void => {
      if (boundOf(placed) <= farthest) return;
      const { positions } = placed.cloud;
      const at = indexOfFarthest(positions, inner.x, inner.y, inner.z);
      const reach = inner.x * positions[at] + inner.y * positions[at + 1] + inner.z * positions[at + 2] + inner.w;
      if (reach <= farthest) return;
      farthest = reach;
      point.fromArray(positions, at).applyMatrix4(placed.matrix).applyMatrix4(matrix);
    };
    // The likeliest comes first, or each of a row of instances would outdo the one before it.
    let [likeliest, highest] = [clouds.at(0), -Infinity];
    for (const placed of clouds) {
      const bound = boundOf(placed);
      if (bound > highest) [likeliest, highest] = [placed, bound];
    }
    if (likeliest) visit(likeliest);
    for (const placed of clouds) if (placed !== likeliest) visit(placed);
  }
  return point;
}

/** Changes a measure of points after `matrix` into the same measure of them before it. */
function pullBack(measure: Vector4, { elements: m }: Matrix4): Vector4 {
  const { x, y, z, w } = measure;
  return measure.set(
    x * m[0] + y * m[1] + z * m[2],
    x * m[4] + y * m[5] + z * m[6],
    x * m[8] + y * m[9] + z * m[10],
    x * m[12] + y * m[13] + z * m[14] + w,
  );
}

function indexOfFarthest(positions: Float32Array, x: number, y: number, z: number): number {
  let index = 0;
  let farthest = -Infinity;
  for (let at = 0; at < positions.length; at += 3) {
    const reach = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
    if (reach > farthest) {
      farthest = reach;
      index = at;
    }
  }
  return index;
}
