import { countOf } from '../../diagnostic.ts';
import type { Attribute } from '../../geometry/weld.ts';
import { floatList, integerList } from '../../growing-list.ts';
import type { IndexedList } from './mesh-lists.ts';
import type { FaceRows } from './numbered-rows.ts';

/** Looks up a list's rows for every corner of `faces`, checking each index. */
export function toAttribute(list: IndexedList, size: number, faces: FaceRows): Attribute {
  const rows = new Int32Array(3 * faces.count);
  const { points } = list;
  for (let face = 0; face < faces.count; face++) {
    const number = faces.numbers.items[face];
    const own = list.faces === faces ? face : list.faces.rowOf(number);
    if (own < 0) throw faces.error(face, `face ${number} has no ${list.faces.noun}`);
    for (let corner = 0; corner < 3; corner++) {
      const index = list.faces.values.items[3 * own + corner];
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
  return { size, values: points.values.view(), rows };
}

/** Joins the attributes of one object after another. Row 0 is for the objects that lack it. */
export class JoinedAttribute {
  private readonly size: number;
  private readonly values;
  private readonly rows = integerList();

  constructor(fallback: number[]) {
    this.size = fallback.length;
    this.values = floatList(fallback);
  }

  add(firstCorner: number, { values, rows }: Attribute): void {
    const firstRow = this.values.length / this.size;
    this.values.append(values);
    this.rows.repeat(0, firstCorner - this.rows.length);
    this.rows.append(rows);
    const joined = this.rows.items;
    for (let corner = firstCorner; corner < this.rows.length; corner++) joined[corner] += firstRow;
  }

  finish(cornerCount: number): Attribute {
    this.rows.repeat(0, cornerCount - this.rows.length);
    return { size: this.size, values: this.values.view(), rows: this.rows.view() };
  }
}
