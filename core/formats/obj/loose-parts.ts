import { countingUp } from '../../geometry/attribute.ts';
import { pickLoosePart } from '../../geometry/rebuild.ts';
import { integerList, type IntegerList } from '../../growing-list.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { getOrInsert } from '../../memoize.ts';
import type { LoosePart } from '../../model/model.ts';
import { errorFor, outOfRange } from '../../text/faults.ts';
import { Fault, ObjColumn } from '../../text/kernels/terms.ts';
import type { VertexColours } from '../vertex-colours.ts';
import type { ObjScanner } from './obj-scanner.ts';

interface Owner {
  kind: LoosePart['kind'];
  node: number;
  material: number;
}

/** The values of every vertex, from row 0. */
export interface Vertices extends VertexColours {
  positions: Float32Array;
  normals?: Float32Array;
}

/** The points and lines of an OBJ, as rows of its vertices. */
export class LooseRows {
  private readonly groups = new Map<string, Owner & { rows: IntegerList }>();
  private highest = { row: 0, offset: 0 };
  private count = 0;

  constructor(private readonly scanner: ObjScanner) {}

  get lists(): Int32Array[] {
    return Array.from(this.groups.values(), ({ rows }) => rows.view());
  }

  /** After `p` or `l`. `nextRow` is what a negative index counts back from. */
  readStatement(owner: Owner, nextRow: number): void {
    const { scanner } = this;
    const rows = this.rowsOf(owner);
    for (let previous = 0; scanner.hasValue();) {
      const row = this.readRow(nextRow);
      if (owner.kind === 'points') rows.push(row);
      else if (previous > 0) rows.append([previous, row]);
      previous = row;
      enforceLimit(LIMITS.triangles, ++this.count);
    }
  }

  addPoints(owner: Omit<Owner, 'kind'>, first: number, end: number): void {
    this.rowsOf({ ...owner, kind: 'points' }).append(countingUp(end - first).map((row) => first + row));
  }

  parts({ positions, normals, colours, alphas }: Vertices): (LoosePart & Owner)[] {
    const count = positions.length / 3 - 1;
    const { row, offset } = this.highest;
    if (row > count) throw this.scanner.error(outOfRange(ObjColumn.Positions, row, count), offset);
    return [...this.groups.values()]
      .filter(({ rows }) => rows.length > 0)
      .map(({ rows, ...owner }) => pickLoosePart({ ...owner, positions, normals, colours, alphas }, rows.view()));
  }

  private rowsOf(owner: Owner): IntegerList {
    const key = `${owner.kind} ${owner.node} ${owner.material}`;
    return getOrInsert(this.groups, key, () => ({ ...owner, rows: integerList() })).rows;
  }

  private readRow(nextRow: number): number {
    const { scanner } = this;
    const offset = scanner.at;
    const index = Number(/^[+-]?\d+(?=\/|$)/.exec(scanner.word())?.[0]);
    const row = index < 0 ? nextRow + index : index;
    if (row > this.highest.row) this.highest = { row, offset };
    if (row >= 1) return row;
    scanner.at = offset;
    throw errorFor(scanner, Number.isNaN(row) ? Fault.NotWhole : Fault.IndexBeforeFirst, ObjColumn.Positions, index);
  }
}
