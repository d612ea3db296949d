import { FLAT } from '../../geometry/smoothing.ts';
import { doubleList, floatList, integerList } from '../../growing-list.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { getOrInsert } from '../../memoize.ts';
import { IDENTITY_FRAME, type SceneNode } from '../../model/model.ts';
import { RowKernel } from '../../text/row-kernel.ts';
import { END } from '../../text/text-file.ts';
import { LooseRows } from './loose-parts.ts';
import type { Name, ObjScanner } from './obj-scanner.ts';

interface Mention {
  name: string;
  offset: number;
}

/** The end of a line that does not go on in the next. */
const STATEMENT_END = /(?<!\\[ \t]*|\r)[\r\n]/g;
const UNREAD_SHAPES = new Set(['curv', 'curv2', 'surf']);
/** The rest of the format, which changes no face. */
const IGNORED = new Set(
  `vp cstype deg bmat step parm trim hole scrv sp end con mg bevel c_interp d_interp lod
  usemap maplib shadow_obj trace_obj ctech stech`.split(/\s+/),
);
const BYTE_ORDER_MARK = { text: '\uFEFF', length: 3 };
const NO_NAME: Name = { name: '', key: '' };

/** An OBJ file as written: its indices are unchecked and its polygons uncut. */
export class ObjStatements {
  /** OBJ counts from 1, which leaves row 0 of these three for the corners that have no such value. */
  readonly positions = doubleList([0, 0, 0]);
  readonly uvs = floatList([0, 0]);
  readonly normals = floatList([0, 0, 0]);
  /** By vertex, as far as the last one that has any. */
  readonly colours = floatList();
  readonly alphas = floatList();
  readonly paint = integerList();
  /** The rows of each polygon corner. */
  readonly corners = { positions: integerList(), uvs: integerList(), normals: integerList() };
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
  readonly loose: LooseRows;
  firstUnreadShape?: Mention;
  firstUnknown?: Mention;
  /** Whether the file ends in vertices that became points, as one would that was cut short before their faces. */
  endsInCloud = false;

  private readonly nodeIndices = new Map<string, number>();
  private readonly materialIndices = new Map<string, number>();
  /** The objects that list vertices and nothing that uses them, by their rows. */
  private readonly bareObjects: { name: Name; first: number; end: number }[] = [];
  private readonly kernel: RowKernel;
  private objectStart = 1;
  private isObjectBare = true;
  private objectName = NO_NAME;
  private groupName = NO_NAME;
  private usedMaterial: Mention & Name = { ...NO_NAME, offset: 0 };
  private node = -1;
  private material = -1;
  private smoothingGroup = FLAT;

  constructor(private readonly scanner: ObjScanner) {
    const kernel = (this.kernel = new RowKernel(scanner, STATEMENT_END));
    this.loose = new LooseRows(scanner);
    // In the order of ObjColumn.
    kernel.columns = [
      ...(['positions', 'uvs', 'normals'] as const).flatMap((list) => [this[list], this.corners[list]]),
      this.colours,
      this.alphas,
      this.paint,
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
    this.finishObject();
    this.addClouds();
  }

  get triangleCount(): number {
    return this.corners.positions.length - 2 * this.polygons.ends.length;
  }

  private readStatement(statement: string, offset: number): void {
    const { scanner } = this;
    switch (statement) {
      case 'p':
      case 'l':
        this.startElement();
        this.loose.readStatement(
          { kind: statement === 'p' ? 'points' : 'lines', node: this.node, material: this.material },
          this.kernel.exports.nextObjRow(),
        );
        break;
      case 'o':
        this.finishObject();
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
        this.libraries.push({ name: scanner.path(), offset });
        break;
      default:
        this.passOver(statement, offset);
    }
    scanner.skipStatement();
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
    this.startElement();
    this.polygons.nodes.repeat(this.node, count);
    this.polygons.materials.repeat(this.material, count);
    this.polygons.smoothing.repeat(this.smoothingGroup, count);
  }

  private startElement(): void {
    this.isObjectBare = false;
    if (this.node < 0) this.node = this.currentNode();
    if (this.material < 0) this.material = this.currentMaterial();
  }

  private finishObject(): void {
    const [first, end] = [this.objectStart, this.kernel.exports.nextObjRow()];
    const name = this.objectName.key ? this.objectName : this.groupName;
    if (this.isObjectBare && end > first) this.bareObjects.push({ name, first, end });
    [this.objectStart, this.isObjectBare] = [end, true];
  }

  /** Blender and scanners write points as vertices alone. Such a file with UVs has lost its faces. */
  private addClouds(): void {
    const [rowCount, normalCount] = [this.positions.length / 3, this.normals.length / 3];
    const isCutShort =
      this.nodes.length === 0 && (this.uvs.length > 2 || (normalCount > 1 && normalCount !== rowCount));
    if (this.bareObjects.length === 0 || this.firstUnreadShape || isCutShort) return;
    const isUsed = new Uint8Array(rowCount);
    for (const rows of [this.corners.positions.view(), ...this.loose.lists]) markRows(rows, isUsed);
    [this.groupName, this.usedMaterial] = [NO_NAME, { ...NO_NAME, offset: 0 }];
    for (const { name, first, end } of this.bareObjects) {
      // Vertices before the first object may be a pool for the faces, with some to spare.
      if (isUsed.subarray(first, end).includes(1)) continue;
      [this.objectName, this.endsInCloud] = [name, end === rowCount];
      this.loose.addPoints({ node: this.currentNode(), material: this.currentMaterial() }, first, end);
    }
  }

  /** A group inside an object is its child. Only what has faces, lines or points counts as an object. */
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

function markRows(rows: Int32Array, isUsed: Uint8Array): void {
  for (let at = 0; at < rows.length; at++) isUsed[rows[at]] = 1;
}
