import { FLAT } from '../../geometry/smoothing.ts';
import { floatList, integerList, type FloatList, type IntegerList } from '../../growing-list.ts';
import { LIMITS, overLimit } from '../../limits.ts';
import { IDENTITY_FRAME, type SceneNode } from '../../model/model.ts';
import { isBlank, END } from '../../text/scanner.ts';
import { type ObjScanner, SLASH } from './obj-scanner.ts';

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

const LOWER_V = 118;
const LOWER_F = 102;
const UNREAD_SHAPES = new Set(['l', 'p', 'curv', 'curv2', 'surf']);

const objList = (noun: string, fallback: number[]): ObjList => ({
  noun,
  size: fallback.length,
  values: floatList(fallback),
  rows: integerList(),
});

/** An OBJ file as written: its indices are unchecked and its polygons uncut. */
export class ObjStatements {
  readonly positions = objList('vertex', [0, 0, 0]);
  readonly uvs = objList('texture vertex', [0, 0]);
  readonly normals = objList('normal', [0, 0, 0]);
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
  readonly materials: Mention[] = [];
  readonly libraries: Mention[] = [];
  firstUnreadShape?: Mention;
  triangleCount = 0;

  private readonly scanner: ObjScanner;
  private readonly corner = new Int32Array(3);
  private readonly nodeIndices = new Map<string, number>();
  private readonly materialIndices = new Map<string, number>();
  private objectName = '';
  private groupName = '';
  private usedMaterial: Mention = { name: '', offset: 0 };
  private node = -1;
  private material = -1;
  private smoothingGroup = FLAT;

  constructor(scanner: ObjScanner) {
    this.scanner = scanner;
    for (; scanner.nextStatement(); scanner.skipLine()) {
      // Nearly every line is one of the first two, and these are told apart without making a string.
      const offset = scanner.at;
      const letter = isBlank(scanner.peek(offset + 1)) ? scanner.peek() : 0;
      if (letter === LOWER_V || letter === LOWER_F) scanner.at++;
      if (letter === LOWER_V) this.readVertex(offset);
      else if (letter === LOWER_F) this.readPolygon(offset);
      else this.readStatement(scanner.word().toLowerCase(), offset);
    }
  }

  private readStatement(statement: string, offset: number): void {
    const { scanner } = this;
    switch (statement) {
      case 'vt':
        this.uvs.values.push(scanner.number());
        this.uvs.values.push(scanner.hasValue() ? scanner.number() : 0);
        break;
      case 'vn':
        for (let axis = 0; axis < 3; axis++) this.normals.values.push(scanner.number());
        break;
      case 'v':
        return this.readVertex(offset);
      case 'f':
        return this.readPolygon(offset);
      case 'o':
        [this.objectName, this.groupName, this.node] = [scanner.restOfLine(), '', -1];
        break;
      case 'g':
        [this.groupName, this.node] = [scanner.restOfLine(), -1];
        break;
      case 's': {
        const group = scanner.word().toLowerCase();
        this.smoothingGroup = group === 'on' ? 1 : Math.max(FLAT, Number(group) | 0);
        break;
      }
      case 'usemtl':
        [this.usedMaterial, this.material] = [{ name: scanner.restOfLine(), offset }, -1];
        break;
      case 'mtllib':
        this.libraries.push({ name: scanner.restOfLine(), offset });
        break;
      default:
        if (UNREAD_SHAPES.has(statement)) this.firstUnreadShape ??= { name: statement, offset };
    }
  }

  private readVertex(offset: number): void {
    const { scanner, colours } = this;
    const { values } = this.positions;
    for (let axis = 0; axis < 3; axis++) {
      const value = scanner.number();
      if (!(Math.abs(value) < 3e38)) throw scanner.error('this vertex has a position that is not a number', offset);
      values.push(value);
    }
    if (!scanner.hasValue()) return;
    const extra: number[] = [];
    while (scanner.hasValue()) extra.push(scanner.number() || 0);
    if (extra.length < 3) return;
    colours.repeat(1, values.length - 3 - colours.length);
    colours.append(extra.slice(0, 3));
  }

  private readPolygon(offset: number): void {
    const { scanner, positions, uvs, normals, polygons, corner } = this;
    const first = positions.rows.length;
    while (scanner.readPlainCorner(corner)) {
      positions.rows.push(corner[0]);
      uvs.rows.push(corner[1]);
      normals.rows.push(corner[2]);
    }
    while (scanner.hasValue()) {
      positions.rows.push(this.readIndex(positions));
      uvs.rows.push(this.readIndexAfterSlash(uvs));
      normals.rows.push(this.readIndexAfterSlash(normals));
    }
    const end = positions.rows.length;
    const lastIsShort = ({ rows }: ObjList): boolean => rows.items[first] !== 0 && rows.items[end - 1] === 0;
    if (scanner.peek() === END && (end - first < 3 || lastIsShort(uvs) || lastIsShort(normals))) {
      throw scanner.cutShort('in the middle of a face');
    }
    if (end - first < 3) throw scanner.error('a face needs at least three corners', offset);
    this.triangleCount += end - first - 2;
    if (this.triangleCount > LIMITS.triangles.most) throw scanner.error(overLimit(LIMITS.triangles), offset);

    if (this.node < 0) this.node = this.currentNode();
    if (this.material < 0) this.material = this.currentMaterial();
    polygons.ends.push(end);
    polygons.offsets.push(offset);
    polygons.nodes.push(this.node);
    polygons.materials.push(this.material);
    polygons.smoothing.push(this.smoothingGroup);
  }

  private readIndex({ noun, size, values }: ObjList): number {
    const start = this.scanner.at;
    const index = this.scanner.integer();
    const row = index < 0 ? values.length / size + index : index;
    if (row < 1)
      throw this.scanner.error(`${noun} ${index} is out of range: OBJ counts from 1, or back from -1`, start);
    return row;
  }

  private readIndexAfterSlash(list: ObjList): number {
    const { scanner } = this;
    if (scanner.peek() !== SLASH) return 0;
    const next = scanner.peek(++scanner.at);
    return next === SLASH || next === END || isBlank(next) ? 0 : this.readIndex(list);
  }

  /** A group inside an object is its child. Only what has faces counts as an object. */
  private currentNode(): number {
    const { objectName, groupName } = this;
    const nested = objectName !== '' && groupName !== '' && groupName !== objectName;
    const index = this.nodeNamed(groupName || objectName, nested ? this.nodeNamed(objectName, -1) : -1);
    this.nodes[index].isObject = true;
    return index;
  }

  private nodeNamed(name: string, parent: number): number {
    const key = `${parent} ${name}`;
    const index =
      this.nodeIndices.get(key) ?? this.nodes.push({ name, parent, isObject: false, frame: [...IDENTITY_FRAME] }) - 1;
    this.nodeIndices.set(key, index);
    return index;
  }

  private currentMaterial(): number {
    const index = this.materialIndices.get(this.usedMaterial.name) ?? this.materials.push(this.usedMaterial) - 1;
    this.materialIndices.set(this.usedMaterial.name, index);
    return index;
  }
}
