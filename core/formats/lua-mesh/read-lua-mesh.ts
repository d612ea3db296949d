import { countOf, InputError } from '../../diagnostic.ts';
import { INDEX_LIST, VERTEX_LIST } from '../../lua/keys.ts';
import { fieldOf, isTable, readLuaData, type LuaFile, type LuaTable, type LuaValue } from '../../lua/lua-data.ts';
import { kindOfLuaFile } from '../../lua/lua-kind.ts';
import { NO_TRIANGLES } from '../../model/model.ts';
import { toFloats } from '../far-positions.ts';
import { sceneReader } from '../scene-reader.ts';
import { assetOfPlainMesh } from './plain-mesh.ts';

interface Attribute {
  noun: string;
  key: RegExp;
  /** Its numbers may be named by these letters. */
  lanes: string;
  /** What stands for the last numbers when they are left out. */
  rest: number[];
}

const POSITION = { noun: 'position', key: /^(vertex)?pos(itions?)?$/, lanes: 'xyz', rest: [0] };
const NORMAL = { noun: 'normal', key: /^normals?$/, lanes: 'xyz', rest: [] };
const BITANGENT = { noun: 'bitangent', key: /^(bitangent|binormal)s?$/, lanes: 'xyz', rest: [] };
const UV = { noun: 'UV', key: /^(uv|tex(ture)?coord(inate)?)s?$/, lanes: 'uv', rest: [] };
const COLOUR = { noun: 'colour', key: /^(vertex)?colou?rs?$/, lanes: 'rgba', rest: [1] };

export const readLuaMesh = sceneReader((bytes, { file, warn }) => {
  const lua = readLuaData(bytes, file);
  const [vertices, indexList] = [VERTEX_LIST, INDEX_LIST].map((key) => findList(lua.table, key));
  if (!vertices || !indexList) {
    const kind = kindOfLuaFile(bytes);
    throw new InputError(
      kind === 'effect' || kind === 'material'
        ? `this is a Lua ${kind}, not a mesh: show it on a model with --effect`
        : 'this Lua file is not a mesh: it lacks a list of vertices or of indices',
    );
  }
  const read = (attribute: Attribute): Float32Array | undefined => {
    const values = readAttribute(vertices, attribute, lua);
    return values && new Float32Array(values);
  };
  const positions = readAttribute(vertices, POSITION, lua);
  if (!positions) throw new InputError('these vertices have no positions', lua.placeOf(vertices));
  const colours = read(COLOUR);
  const indices = readIndices(indexList, positions.length / 3, lua);
  const points = toFloats(positions, warn);
  const [normals, bitangents, uvs] = [NORMAL, BITANGENT, UV].map(read);
  return assetOfPlainMesh(
    { indices, ...points, normals, bitangents, uvs, colours: colours && fromBytes(colours) },
    file,
  );
});

/** At the top, or inside tables that only wrap the mesh. */
function findList(table: LuaTable, key: RegExp): LuaTable | undefined {
  const tables = table.fields.flatMap(({ key: own, value }) => (isTable(value) ? [{ own, value }] : []));
  return (
    tables.find(({ own }) => key.test(own))?.value ??
    tables.map(({ value }) => findList(value, key)).find((list) => list !== undefined)
  );
}

/** From a list of its own, or from each vertex. */
function readAttribute(vertices: LuaTable, attribute: Attribute, lua: LuaFile): Float64Array | undefined {
  const { noun, key, lanes, rest } = attribute;
  const ownList = fieldOf(vertices, key)?.value;
  const holders = isTable(ownList) ? ownList.items : vertices.items;
  const rows = isTable(ownList) ? holders : holders.map((vertex) => rowIn(vertex, attribute));
  if (rows.every((row) => row === undefined)) return undefined;

  const values = new Float64Array(lanes.length * rows.length);
  rows.forEach((row, vertex) => {
    const given = isTable(row) ? numbersIn(row, lanes) : [];
    const missing = lanes.length - given.length;
    if (missing > rest.length || given.some((value) => typeof value !== 'number')) {
      const place = lua.placeOf([row, holders[vertex]].find(isTable) ?? vertices);
      throw new InputError(`vertex ${vertex} needs a ${noun} of ${lanes.length} numbers`, place);
    }
    values.set([...(given as number[]), ...rest].slice(0, lanes.length), lanes.length * vertex);
  });
  return values;
}

/** A vertex is a record of rows, a record of numbers, or a bare position. */
function rowIn(vertex: LuaValue, attribute: Attribute): LuaValue | undefined {
  if (!isTable(vertex)) return attribute === POSITION ? vertex : undefined;
  const isOwnRow =
    attribute === POSITION ||
    (attribute.lanes !== POSITION.lanes && vertex.fields.some(({ key }) => key === attribute.lanes[0]));
  return fieldOf(vertex, attribute.key)?.value ?? (isOwnRow ? vertex : undefined);
}

function numbersIn({ items, fields }: LuaTable, lanes: string): LuaValue[] {
  if (items.length > 0) return items;
  const named = lanes.split('').map((lane) => fields.find(({ key }) => key === lane)?.value);
  return named.slice(0, named.findLastIndex((value) => value !== undefined) + 1).map((value) => value ?? '');
}

/** Some authors write colours from 0 to 255. An alpha of 1 among those was left out. */
function fromBytes(colours: Float32Array): Float32Array {
  if (colours.every((value) => value < 2)) return colours;
  return colours.map((value, at) => (at % 4 === 3 && value === 1 ? 1 : value / 255));
}

function readIndices(list: LuaTable, vertexCount: number, lua: LuaFile): Uint32Array {
  const fault = (message: string, where = list): InputError => new InputError(message, lua.placeOf(where));
  const indices = list.items.flatMap((item) => {
    if (isTable(item) && item.items.length !== 3) throw fault('a triangle needs three indices', item);
    return isTable(item) ? item.items : [item];
  });
  if (indices.length === 0) throw fault(NO_TRIANGLES);
  if (indices.length % 3 !== 0)
    throw fault(`${countOf(indices.length, 'index', 'indices')} do not make whole triangles`);
  if (!indices.every((index) => typeof index === 'number')) throw fault('an index is not a number');
  const stray = indices.find((index) => !Number.isInteger(index) || index < 0 || index >= vertexCount);
  if (stray !== undefined) throw fault(`vertex ${stray} is out of range: the file has ${vertexCount}, counted from 0`);
  return Uint32Array.from(indices);
}
