import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLuaData } from '../../core/lua/lua-data.ts';
import { kindOfLuaFile } from '../../core/lua/lua-kind.ts';
import type { Model } from '../../core/model/model.ts';
import { looksLikeModel } from '../../pipeline/open/list-assets.ts';
import { openInMemory, refusal, tempFolder } from '../support/files.ts';

const bytesOf = (text: string) => new TextEncoder().encode(text);
const open = async (content: string | Uint8Array, name = 'a.lua') =>
  (await openInMemory({ [`/art/${name}`]: content })).model;

/** Each triangle's corners, starting from its least. */
function triangles({ mesh }: Model) {
  const corners = [...mesh.indices].map((index) => mesh.positions.slice(3 * index, 3 * index + 3).join(''));
  return corners
    .flatMap((_, at) => (at % 3 ? [] : [corners.slice(at, at + 3)]))
    .map((three) => [0, 1, 2].map((turn) => [...three, ...three].slice(turn, turn + 3).join(' ')).sort()[0])
    .sort();
}

const FRONT = ['000 100 010'];
const BACK = ['000 010 100'];
const POINTS = '{0,0,0},{1,0,0},{0,1,0}';
const TRIANGLE = `return { vertices = {${POINTS}}, indices = {0,1,2} }`;
const TETRAHEDRON = { points: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };
const OUTWARDS = ['000 001 010', '000 010 100', '000 100 001', '001 100 010'];

describe('Lua data', () => {
  test('any list of literals reads back', () => {
    const literal = fc.oneof(
      fc.boolean(),
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0),
      fc.string(),
    );
    fc.assert(
      fc.property(fc.array(literal), (items) => {
        const text = `--[[ a\n note ]] return { ${items.map((item) => `${JSON.stringify(item)}; -- one\n`).join('')} }`;
        expect(readLuaData(bytesOf(text), 'a').table.items).toEqual(items);
      }),
    );
  });

  test.each([
    ['return {\n a = os.execute("x") }', /never runs Lua/, 2],
    ['while true do end\nreturn {}', /never runs Lua/, 1],
    ['return {\r\n a = 1\r\n b = 2 }', /not valid Lua/, 3],
    [`return ${'{'.repeat(300)}${'}'.repeat(300)}`, /256 levels/, 1],
    [`return ${'{'.repeat(100_000)}`, /256 levels/, undefined],
  ])('bad text %# is refused at its line', async (text, message, line) => {
    const found = await refusal(open(text));
    expect(found.message).toMatch(message);
    expect(found.line).toBe(line);
  });

  test.each([
    [TRIANGLE, 'mesh'],
    ['-- vertices = {} indices = {}\nreturn { vertex = "a.shader" fragment', 'effect'],
    ['return { vfShaders = {"a.shader", "b.shader"} }', 'effect'],
    ['return { path_effect = "a.effect" }', 'material'],
    ['return { shaders = { { path = "a.shader", arguments = { "vertex" } } }, meshes = { "a" } }', undefined],
    ['local vertex = "a.shader"', undefined],
  ])('%s is a %s', (text, kind) => expect(kindOfLuaFile(bytesOf(text))).toBe(kind));
});

describe('Lua meshes', () => {
  test.each([
    ['a.lua', `\uFEFFreturn{VertexData={${POINTS},},\r\nIndexData={{0,1,2}}}`],
    ['a.mesh', 'return {vertexArray={{position={0,0}},{position={1,0}},{position={0,1}}},indexArray={0,1,2}}'],
    ['a.bin', `return {vertices={positions={${POINTS}}},indices={0,1,2}}`],
    ['a.own', 'return {mesh={vertexes={{x=0,y=0,z=0},{y=0,x=1,z=0},{x=0,y=1,z=0}},indices={0,1,2}}}'],
  ])('%s opens', async (name, text) => expect(triangles(await open(text, name))).toEqual(FRONT));

  test('the normals settle the winding, and else the shape, whatever a key claims', async () => {
    const down = [
      [0, 0],
      [1, 0],
      [0, 1],
    ]
      .map((xy) => `{position={${xy.join()},0},normal={0,0,-1}}`)
      .join();
    expect(triangles(await open(`return {vertices={${POINTS}},indices={0,2,1}}`))).toEqual(FRONT);
    expect(triangles(await open(`return {vertices={${down}},indices={0,1,2}}`))).toEqual(BACK);
    expect(triangles(await open(`return {leftHand=true,vertices={${POINTS}},indices={0,1,2}}`))).toEqual(FRONT);
  });

  test('colours may be bytes, and a v that runs against the bitangents is turned', async () => {
    const rows = [
      [0, 0],
      [1, 0],
      [0, 1],
    ].map(([x, y]) => `{position={${x},${y},0},uv={${x},${1 - y}},bitangent={0,1,0},color={255,51,0}}`);
    const { mesh } = await open(`return {vertices={${rows.join()}},indices={0,1,2}}`);
    expect([...mesh.uvSets[0]]).toEqual([0, 0, 1, 0, 0, 1]);
    expect(mesh.colours?.slice(0, 3)).toEqual(Float32Array.of(1, 0.2, 0));
  });

  test.each([
    [`return {vertices={${POINTS}},\nindices={1,2,3}}`, 'vertex 3 is out of range: the file has 3, counted from 0'],
    [`return {vertices={${POINTS}},\nindices={0,1}}`, '2 indices do not make whole triangles'],
    ['return {vertices={{0,0,0},\n{1}},indices={0,1,0}}', 'vertex 1 needs a position of 3 numbers'],
  ])('fault %# has its line', async (text, message) => {
    expect(await refusal(open(text))).toMatchObject({ message, line: 2 });
  });

  test('an effect is told from a mesh', async () => {
    expect((await refusal(open('return {vertex="a.shader"}'))).message).toMatch(/Lua effect, not a mesh/);
  });
});

describe('binary meshes', () => {
  const raw = (array: ArrayBufferView) => [...new Uint8Array(array.buffer)];
  const [u16, u32] = [Uint16Array, Uint32Array].map(
    (Type) =>
      (...values: number[]) =>
        raw(new Type(values)),
  );
  const { points, indices } = TETRAHEDRON;
  const vertices = (extra: number[] = []) =>
    [0, 3, 6, 9].flatMap((at) => [...raw(Float32Array.from(points.slice(at, at + 3))), ...extra]);
  const usual = Uint8Array.from([...u16(4, 12), ...vertices(), ...u16(...indices)]);

  test.each([
    ['counts first', [...usual]],
    ['clockwise', [...u16(4, 12), ...vertices(), ...u16(...indices.toReversed())]],
    ['a count before each array', [...u16(4), ...vertices([255, 0, 0, 255]), ...u16(12, ...indices)]],
    ['wide numbers', [...u32(4, 12), ...vertices(Array<number>(44).fill(0)), ...u32(...indices)]],
    ['a width flag', [...u16(4, 12), 1, ...vertices(), ...u32(...indices)]],
    ['indices first', [...u16(12, 4, ...indices), ...vertices()]],
    ['padding', [...u16(4, 0), ...vertices(), ...u16(12, ...indices)]],
  ])('%s', async (_, bytes) => expect(triangles(await open(Uint8Array.from(bytes), 'a.mesh'))).toEqual(OUTWARDS));

  test('a file that fits no layout, or two, is refused', async () => {
    expect((await refusal(open(usual.subarray(0, -2), 'a.bmesh'))).message).toMatch(/no known layout/);
    // Each float is 0 or 2^-119, whose upper half is the index 1024.
    const words = Array.from({ length: 1026 * 7 }, (_, at) => [0, 1024, 0, 1025][at % 4]);
    const both = Uint8Array.from([...u16(1026, 1026), ...u16(...words)]);
    expect((await refusal(open(both, 'a.bmesh'))).message).toMatch(/more than one layout/);
  });

  test('a folder lists meshes, and no other Lua', () => {
    const meshes = { 'a.lua': TRIANGLE, 'a.txtmesh': TRIANGLE, 'Geometries/a.hbc': TRIANGLE, 'a.bin': usual };
    const others = { 'b.lua': 'print(1)', 'c.lua': 'return {vertex="a.shader"}', 'b.mesh': 'return {}', 'b.bin': 'x' };
    const folder = tempFolder({ ...meshes, ...others });
    const listed = Object.keys({ ...meshes, ...others }).filter((name) => looksLikeModel(`${folder}/${name}`));
    expect(listed).toEqual(Object.keys(meshes));
  });
});
