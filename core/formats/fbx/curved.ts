import { InputError } from '../../diagnostic.ts';
import { firstOutOfRange, spread } from '../../geometry/attribute.ts';
import { LIMITS, tally } from '../../limits.ts';
import { readGeometry, readPoints, type FbxMesh, type GeometryContext } from './geometry.ts';
import type { FbxObject } from './objects.ts';
import { FbxRecord, type NumberList } from './record.ts';
import { fields } from './version-6/make.ts';

// Lines, NURBS curves and NURBS surfaces.

/** The control points that count at one place along a curve, and how much. */
interface Sample {
  /** From 0 to 1. */
  share: number;
  first: number;
  weights: number[];
}

const STEPS_A_SPAN = 8;
const HIGHEST_ORDER = 32;

/** Gives undefined for a kind that it does not know. */
export function curvedReader(context: GeometryContext): (geometry: FbxObject) => FbxMesh | undefined {
  const spend = tally(LIMITS.triangles);
  return (geometry) => {
    const { record, subtype } = geometry;
    if (subtype === 'Line') return linesOf(geometry, record.listOf('Points'), record.listOf('PointsIndex'), context);
    if (!/^Nurbs?(Curve|Surface)?$/.test(subtype)) return undefined;
    if (geometry.linked('Deformer').length > 0) context.warn('the skins and blend shapes of NURBS are left out');
    const misfit = (): FbxMesh => {
      context.warn('a NURBS curve or surface is left out: its knots do not fit its points');
      return { surfaces: [], uvNames: [] };
    };
    if (subtype !== 'NurbsCurve') {
      const quads = tessellate(record, spend);
      return quads ? readGeometry(geometry, context, quads) : misfit();
    }
    const count = record.lengthOf('Points') >> 2;
    const samples = samplesOf(record.listOf('KnotVector'), Number(record.textOf('Order')), count, spend);
    if (!samples) return misfit();
    const points = evaluate(record.listOf('Points'), count, samples, [{ share: 0, first: 0, weights: [1] }]);
    const path = Int32Array.from(samples, (_, at) => at);
    return linesOf(geometry, points, path, context);
  };
}

/** The last point of each run has its bits turned over. */
function linesOf({ name }: FbxObject, list: NumberList, path: NumberList, { scale }: GeometryContext): FbxMesh {
  const { points, origin } = readPoints(list, scale);
  const ends: number[] = [];
  for (let at = 1; at < path.length; at++)
    if (path[at - 1] >= 0) ends.push(path[at - 1], Math.max(path[at], ~path[at]));
  const rows = new Int32Array(ends);
  if (firstOutOfRange(rows, Math.floor(points.length / 3)) >= 0)
    throw new InputError(`the line "${name}" goes through a point that is not there`);
  const positions = spread({ size: 3, values: points, rows });
  return { surfaces: [], loose: [{ kind: 'lines', material: 0, positions }], origin, uvNames: [] };
}

/** A curve that closes smoothly has more knots than its points need, and goes round to the first points again. */
function samplesOf(
  knots: NumberList,
  order: number,
  count: number,
  spend: (amount: number) => void,
): Sample[] | undefined {
  const last = knots.length - order;
  const rises = knots.every((knot, at) => at === 0 || knot >= knots[at - 1]);
  if (!(Number.isInteger(order) && order >= 2 && order <= HIGHEST_ORDER && count > 0 && last >= count && rises))
    return undefined;
  const [start, end] = [knots[order - 1], knots[last]];
  const steps = order === 2 ? 1 : STEPS_A_SPAN;
  spend(steps * last);
  const samples: Sample[] = [];
  for (let span = order - 1; span < last; span++) {
    const [from, to] = [knots[span], knots[span + 1]];
    for (let step = 0; from < to && step < steps + Number(to === end); step++) {
      const place = from + ((to - from) * step) / steps;
      const weights = basisAt(knots, span, order, place);
      samples.push({ share: (place - start) / (end - start), first: span - order + 1, weights });
    }
  }
  return samples;
}

/** The recurrence of Cox and de Boor. */
function basisAt(knots: NumberList, span: number, order: number, place: number): number[] {
  const weights = [1];
  for (let degree = 1; degree < order; degree++) {
    let carried = 0;
    for (let at = 0; at < degree; at++) {
      const [low, high] = [knots[span + at + 1 - degree], knots[span + at + 1]];
      const part = weights[at] / (high - low);
      weights[at] = carried + (high - place) * part;
      carried = (place - low) * part;
    }
    weights.push(carried);
  }
  return weights;
}

/** Each control point has a weight as its fourth number. */
function evaluate(controls: NumberList, width: number, across: Sample[], along: Sample[]): Float64Array {
  const height = Math.floor(controls.length / 4 / width);
  const points = new Float64Array(3 * across.length * along.length);
  let at = 0;
  for (const v of along) {
    for (const u of across) {
      let total = 0;
      for (let row = 0; row < v.weights.length; row++) {
        for (let column = 0; column < u.weights.length; column++) {
          const control = 4 * (((v.first + row) % height) * width + ((u.first + column) % width));
          const weight = v.weights[row] * u.weights[column] * controls[control + 3];
          for (let axis = 0; axis < 3; axis++) points[at + axis] += weight * controls[control + axis];
          total += weight;
        }
      }
      for (let axis = 0; axis < 3; axis++) points[at++] /= total;
    }
  }
  return points;
}

/** The record of a mesh of quads. */
function tessellate(record: FbxRecord, spend: (amount: number) => void): FbxRecord | undefined {
  const pair = (field: string): number[] => [0, 1].map((at) => Number(record.first(field)?.textAt(at)));
  const [orders, counts] = [pair(record.first('NurbOrder') ? 'NurbOrder' : 'NurbsSurfaceOrder'), pair('Dimensions')];
  if (4 * counts[0] * counts[1] !== record.lengthOf('Points')) return undefined;
  const [across, along] = ['U', 'V'].map((axis, at) =>
    samplesOf(record.listOf(`KnotVector${axis}`), orders[at], counts[at], spend),
  );
  if (!across || !along) return undefined;
  spend(2 * across.length * along.length * Math.max(1, (orders[0] * orders[1]) / 16));
  const points = snapped(evaluate(record.listOf('Points'), counts[0], across, along));

  const isSame = (a: number, b: number): boolean => [0, 1, 2].every((at) => points[3 * a + at] === points[3 * b + at]);
  const isFlipped = Number(record.textOf('FlipNormals')) === 1;
  const corners: number[] = [];
  for (let row = 1; row < along.length; row++) {
    for (let column = 1; column < across.length; column++) {
      const far = row * across.length + column;
      const quad = [far - across.length - 1, far - across.length, far, far - 1];
      // At a pole, it is a triangle.
      const distinct = (isFlipped ? quad.reverse() : quad).filter((point, at) => !isSame(point, quad[(at + 1) % 4]));
      if (distinct.length > 2) corners.push(...distinct.slice(0, -1), ~distinct[distinct.length - 1]);
    }
  }
  const uvs = Float64Array.from(along.flatMap((v) => across.flatMap((u) => [u.share, v.share])));
  const layer = new FbxRecord('LayerElementUV', [0], fields({ MappingInformationType: 'ByVertex', UV: uvs }));
  return new FbxRecord(
    'Geometry',
    [],
    [...fields({ Vertices: points, PolygonVertexIndex: new Int32Array(corners) }), layer],
  );
}

/** Rounding would leave the two sides of a seam a hair apart, and they would be shaded apart. */
function snapped(points: Float64Array): Float64Array {
  const largest = points.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const step = 2 ** (Math.ceil(Math.log2(largest || 1)) - 36);
  return points.map((value) => step * Math.round(value / step) + 0);
}
