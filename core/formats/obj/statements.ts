import { FLAT } from '../../geometry/smoothing.ts';
import { floatList, integerList, type FloatList, type IntegerList } from '../../growing-list.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { getOrInsert } from '../../memoize.ts';
import { IDENTITY_FRAME, type SceneNode } from '../../model/model.ts';
import { OBJ_NOUNS } from '../../text/faults.ts';
import { ObjColumn } from '../../text/kernels/terms.ts';
import { RowKernel } from '../../text/row-kernel.ts';
import { END } from '../../text/text-file.ts';
import type { Name, ObjScanner } from './obj-scanner.ts';

/** OBJ counts from 1, which leaves row 0 for the corners that have no such value. */
export interface ObjList {
  noun: string;
  size: number;
  values: FloatList;
  /** The row of each polygon corner. */
  rows: IntegerList;
}

export interface Mention {
  name: string;
  offset: number;
}

/** The end of a line that does not go on in the next. */
const STATEMENT_END = /(?<![\\\r])[\r\n]/g;
const UNREAD_SHAPES = new Set(['l', 'p', 'curv', 'curv2', 'surf']);
/** The rest of the format, which changes no face. */
const IGNORED = new Set(
  `vp cstype deg bmat step parm trim hole scrv sp end con mg bevel c_interp d_interp lod
  usemap maplib shadow_obj trace_obj ctech stech`.split(/\s+/),
);
const BYTE_ORDER_MARK = { text: '\uFEFF', length: 3 };
const NO_NAME: Name = { name: '', key: '' };

const objList = (column: ObjColumn, fallback: number[]): ObjList => ({
  noun: OBJ_NOUNS[column],
  size: fallback.length,
  values: floatList(fallback),
  rows: integerList(),
});

/** An OBJ file as written: its indices are unchecked and its polygons uncut. */
export class ObjStatements {
  readonly positions = objList(ObjColumn.Positions, [0, 0, 0]);
  readonly uvs = objList(ObjColumn.Uvs, [0, 0]);
  readonly normals = objList(ObjColumn.Normals, [0, 0, 0]);
  /** By vertex, as far as the last one that has a colour. */
  readonly colours = floatList();
  /** Each of these has an entry for each polygon. */
  readonly polygons = {
    ends: integerList(),
    offsets: integerList(),
    nodes: integerList(),
    materials: integerList(),
    smoothing: integerList(),
  };
  readonly nodes: SceneNode[] = [];
  /** In order of first use. An empty name stands for no material. */
  readonly materials: (Mention & Name)[] = [];
  readonly libraries: Mention[] = [];
  firstUnreadShape?: Mention;
  firstUnknown?: Mention;

  private readonly nodeIndices = new Map<string, number>();
  private readonly materialIndices = new Map<string, number>();
  private objectName = NO_NAME;
  private groupName = NO_NAME;
  private usedMaterial: Mention & Name = { ...NO_NAME, offset: 0 };
  private node = -1;
  private material = -1;
  private smoothingGroup = FLAT;

  constructor(private readonly scanner: ObjScanner) {
    const kernel = new RowKernel(scanner, STATEMENT_END);
    // In the order of ObjColumn.
    kernel.columns = [
      ...[this.positions, this.uvs, this.normals].flatMap(({ values, rows }) => [values, rows]),
      this.colours,
      this.polygons.ends,
      this.polygons.offsets,
    ];
    while (scanner.peek() !== END) {
      this.describePolygons(kernel.run(kernel.exports.readObjRows));
      if (kernel.hasMore) continue;
      const offset = scanner.at;
      const statement = scanner.statement();
      // Files that were joined keep their marks.
      if (statement.startsWith(BYTE_ORDER_MARK.text)) scanner.at = offset + BYTE_ORDER_MARK.length;
      else this.readStatement(statement, offset);
    }
    kernel.call(kernel.exports.flushColumns);
  }

  get triangleCount(): number {
    return this.positions.rows.length - 2 * this.polygons.ends.length;
  }

  private readStatement(statement: string, offset: number): void {
    const { scanner } = this;
    switch (statement) {
      case 'o':
        [this.objectName, this.groupName, this.node] = [scanner.name(), NO_NAME, -1];
        break;
      case 'g':
        [this.groupName, this.node] = [scanner.name(), -1];
        break;
      case 's': {
        const group = scanner.word().toLowerCase();
        this.smoothingGroup = group === 'on' ? 1 : Math.max(FLAT, Number(group) | 0);
        break;
      }
      case 'usemtl':
        [this.usedMaterial, this.material] = [{ ...scanner.name(), offset }, -1];
        break;
      case 'mtllib':
        this.libraries.push({ name: scanner.restOfLine(), offset });
        break;
      default:
        this.passOver(statement, offset);
    }
    scanner.skipLine();
  }

  /** To skip a vertex would shift every index after it. */
  private passOver(name: string, offset: number): void {
    const [, keyword] = /^(v[tn]?|f)[-+.\d]/.exec(name) ?? [];
    if (keyword) throw this.scanner.error(`a space is missing after "${keyword}"`, offset);
    if (UNREAD_SHAPES.has(name)) this.firstUnreadShape ??= { name, offset };
    else if (name !== '' && !IGNORED.has(name)) this.firstUnknown ??= { name, offset };
  }

  /** For the polygons read since the last other statement. */
  private describePolygons(count: number): void {
    if (count === 0) return;
    if (this.node < 0) this.node = this.currentNode();
    if (this.material < 0) this.material = this.currentMaterial();
    this.polygons.nodes.repeat(this.node, count);
    this.polygons.materials.repeat(this.material, count);
    this.polygons.smoothing.repeat(this.smoothingGroup, count);
  }

  /** A group inside an object is its child. Only what has faces counts as an object. */
  private currentNode(): number {
    const { objectName, groupName } = this;
    const nested = objectName.key !== '' && groupName.key !== '' && groupName.key !== objectName.key;
    const index = this.nodeNamed(groupName.key ? groupName : objectName, nested ? this.nodeNamed(objectName, -1) : -1);
    this.nodes[index].isObject = true;
    return index;
  }

  private nodeNamed({ name, key }: Name, parent: number): number {
    return getOrInsert(this.nodeIndices, `${parent} ${key}`, () => {
      enforceLimit(LIMITS.objects, this.nodes.length + 1);
      return this.nodes.push({ name, parent, isObject: false, frame: [...IDENTITY_FRAME] }) - 1;
    });
  }

  private currentMaterial(): number {
    return getOrInsert(this.materialIndices, this.usedMaterial.key, () => this.materials.push(this.usedMaterial) - 1);
  }
}
