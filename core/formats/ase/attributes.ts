import { countOf } from '../../diagnostic.ts';
import { firstOutOfRange, type Attribute } from '../../geometry/attribute.ts';
import type { IndexedList } from './mesh-lists.ts';
import type { DoubleRows, FaceRows, FloatRows } from './numbered-rows.ts';

/** Looks up a list's rows in `values` for every corner of `faces`, checking each index. */
export function toAttribute(
  list: IndexedList<FloatRows | DoubleRows>,
  values: Float32Array,
  size: number,
  faces: FaceRows,
): Attribute {
  const { points } = list;
  const written = list.faces.values.view();
  const facesAgree =
    list.faces === faces || (list.faces.isInOrder && faces.isInOrder && list.faces.count === faces.count);
  if (facesAgree && points.isInOrder && firstOutOfRange(written, points.count) < 0)
    return { size, values, rows: written };

  const rows = new Int32Array(3 * faces.count);
  for (let face = 0; face < faces.count; face++) {
    const number = faces.numbers.items[face];
    const own = list.faces === faces ? face : list.faces.rowOf(number);
    if (own < 0) throw faces.error(face, `face ${number} has no ${list.faces.noun}`);
    for (let corner = 0; corner < 3; corner++) {
      const index = written[3 * own + corner];
      const row = points.rowOf(index);
      if (row < 0) {
        throw list.faces.error(
          own,
          `${points.noun} ${index} is out of range: the list has ${countOf(points.count, 'entry', 'entries')}`,
        );
      }
      rows[3 * face + corner] = row;
    }
  }
  return { size, values, rows };
}

/** Joins the attributes of one object after another. Row 0 is for the objects that lack it. */
export class JoinedAttribute {
  private readonly pieces: (Attribute & { firstCorner: number })[] = [];

  constructor(private readonly fallback: number[]) {}

  add(firstCorner: number, attribute: Attribute): void {
    this.pieces.push({ ...attribute, firstCorner });
  }

  finish(cornerCount: number): Attribute {
    const { fallback, pieces } = this;
    const size = fallback.length;
    const whole = pieces.find(({ rows }) => rows.length === cornerCount);
    if (whole) return { size, values: whole.values, rows: whole.rows };

    const values = new Float32Array(pieces.reduce((sum, piece) => sum + piece.values.length, size));
    const rows = new Int32Array(cornerCount);
    values.set(fallback);
    let filled = size;
    for (const piece of pieces) {
      values.set(piece.values, filled);
      copyRaised(piece.rows, filled / size, rows.subarray(piece.firstCorner));
      filled += piece.values.length;
    }
    return { size, values, rows };
  }
}

function copyRaised(from: Attribute['rows'], amount: number, to: Int32Array): void {
  for (let at = 0; at < from.length; at++) to[at] = from[at] + amount;
}
