import { countingUp, lookUp } from '../../geometry/attribute.ts';
import { cutPolygons, cutWithHoles, unrollStrip } from '../../geometry/triangulate.ts';
import { integerList } from '../../growing-list.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { Element } from './element.ts';
import { inputOf, strideOf } from './sources.ts';

export const PRIMITIVES = ['triangles', 'polylist', 'polygons', 'tristrips', 'trifans', 'lines', 'linestrips'];

/** The faces of one material, cut into triangles, or its lines. */
export class Primitive {
  /** The row of the mesh's `<vertices>` at each triangle corner. */
  readonly vertices: Int32Array;
  /** All its `<p>` lists, end to end. */
  private readonly numbers: Float64Array;
  private readonly stride: number;
  /** Which of the listed corners each triangle corner is. */
  private readonly corners: Int32Array;

  constructor(
    private readonly element: Element,
    points: Float32Array,
  ) {
    const faces = element.childrenNamed('p', 'ph').map((face) => (face.name === 'p' ? [face] : face.children));
    const lists = faces.flat();
    this.numbers = element.numbers(lists.map(({ text }) => text).join(' '));
    this.stride = strideOf(element);
    const input = inputOf(element, 'VERTEX');
    if (!input && this.numbers.length > 0) throw element.error(`this <${element.name}> has no VERTEX input`);

    const listed = this.columnAt(input?.wholeNumber('offset', 0) ?? 0, -1);
    const ends = this.endsOfFaces(lists);
    if (this.isLines) this.corners = unrollLines(ends);
    else if (element.name === 'tristrips' || element.name === 'trifans') this.corners = this.unrollStrips(ends);
    else if (element.name === 'polygons' && ends.length > faces.length)
      this.corners = cutRings(points, listed, ends, faces);
    else this.corners = cutPolygons(points, listed, ends).corners;
    this.vertices = this.byTriangle(listed);
  }

  get isLines(): boolean {
    return this.element.name.startsWith('line');
  }

  /** The row of an input at each triangle corner. Exporters write -1 for a corner that has no UV or normal. */
  rowsOf(input: Element): Int32Array {
    return this.byTriangle(this.columnAt(input.wholeNumber('offset', 0), 0));
  }

  private byTriangle(column: Int32Array): Int32Array {
    return lookUp(this.corners, column, new Int32Array(this.corners.length));
  }

  /** `absent` stands in for -1, and what is no number is out of range. */
  private columnAt(offset: number, absent: number): Int32Array {
    const { numbers, stride } = this;
    const rows = new Int32Array(Math.floor(numbers.length / stride));
    for (let corner = 0; corner < rows.length; corner++) {
      const row = numbers[stride * corner + offset];
      if (row === -1) rows[corner] = absent;
      else rows[corner] = Math.abs(row) < 2 ** 31 ? row : -1;
    }
    return rows;
  }

  /** Where each face, hole, strip or fan stops among the corners. */
  private endsOfFaces(lists: Element[]): Int32Array {
    const sizes = this.sizesOfFaces(lists);
    let end = 0;
    const ends = new Int32Array(sizes.length).map((_, face) => (end += sizes[face] >>> 0));
    if (end * this.stride !== this.numbers.length)
      throw this.element.error(`the corners of this <${this.element.name}> do not add up to its faces`);
    return ends;
  }

  private sizesOfFaces(lists: Element[]): ArrayLike<number> {
    const { element, numbers, stride } = this;
    if (numbers.length === 0) return [];
    if (element.name === 'lines') return new Uint8Array(Math.floor(numbers.length / stride / 2)).fill(2);
    if (element.name === 'triangles' || element.name === 'polylist')
      return element.first('vcount')?.numbers() ?? new Uint8Array(Math.floor(numbers.length / stride / 3)).fill(3);
    return lists.length === 1 ? [numbers.length / stride] : lists.map((list) => list.numbers().length / stride);
  }

  private unrollStrips(ends: Int32Array): Int32Array {
    enforceLimit(LIMITS.triangles, (ends.at(-1) ?? 0) - 2 * ends.length);
    const [all, corners] = [countingUp(ends.at(-1) ?? 0), integerList()];
    ends.forEach((end, strip) =>
      corners.append(unrollStrip(all.subarray(ends[strip - 1], end), this.element.name === 'trifans')),
    );
    return corners.view();
  }
}

/** Two corners for each line. */
function unrollLines(ends: Int32Array): Int32Array {
  enforceLimit(LIMITS.triangles, (ends.at(-1) ?? 0) - ends.length);
  const corners = integerList();
  ends.forEach((end, strip) => {
    for (let corner = (strip && ends[strip - 1]) + 1; corner < end; corner++) corners.append([corner - 1, corner]);
  });
  return corners.view();
}

/** Each face is an outline and its holes, and each of those has an end. */
function cutRings(points: Float32Array, listed: Int32Array, ends: Int32Array, faces: Element[][]): Int32Array {
  enforceLimit(LIMITS.triangles, listed.length - 2 * faces.length);
  const corners = integerList();
  let ring = 0;
  for (const { length } of faces) {
    const first = ring && ends[ring - 1];
    const own = ends.slice(ring, (ring += length)).map((end) => end - first);
    const rows = listed.subarray(first, first + (own.at(-1) ?? 0));
    const cut = length > 1 ? cutWithHoles(points, rows, own) : cutPolygons(points, rows, own).corners;
    corners.append(cut.map((corner) => first + corner));
  }
  return corners.view();
}
