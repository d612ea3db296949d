import { type Camera, Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildModel } from '../../core/asset/build-model.ts';
import { Influences } from '../../core/asset/influences.ts';
import { summarise } from '../../core/checks/summary.ts';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { leftOutOfBin, writeBin } from '../../core/formats/bin/write-bin.ts';
import { findOrigin, relativeTo } from '../../core/geometry/origin.ts';
import { loadWithThree, trianglesByThree, validationErrors } from '../support/glb.ts';
import { assetOf, built, floats, glbOf, meshOf, placedAt, TRIANGLE } from './assets.ts';

const BODY = Array.from({ length: 100 }, (_, at) => TRIANGLE.map((value) => value + at)).flat();

const everything = () =>
  built(
    [
      {
        extras: JSON.parse('{"__proto__": 1, "team": "red"}'),
        morphWeights: [0.5],
        mesh: {
          ...meshOf(BODY, {
            alphas: new Float32Array(300).fill(0.5),
            morphs: [{ vertices: Uint32Array.of(7, 2), positions: floats(0, 0, 7, 0, 0, 2) }, {}],
          }),
          name: 'Face',
          extras: { lod: 0 },
          morphNames: ['Smile'],
          loose: [
            { kind: 'lines', material: 1, positions: floats(0, 0, 0, 0, 0, -4), colours: floats(1, 0, 0, 0, 1, 0) },
          ],
        },
      },
      { transform: placedAt(0, 1, 5), camera: { type: 'perspective', near: 0.5, far: 50, verticalAngle: 1 } },
      {
        parent: 1,
        isHidden: true,
        light: { type: 'spot', colour: [1, 0.5, 0], intensity: 3, range: 4, cone: [0.25, 0.5] },
      },
    ],
    { extras: { level: 3 }, copyright: 'A. Painter' },
  );

test('a GLB holds names, extras, cameras, lights, alpha, lines and only the vertices that a morph moves', async () => {
  const { bytes, json, warnings } = await glbOf(everything());
  expect([warnings, await validationErrors(bytes)]).toEqual([[], []]);
  expect(json).toMatchObject({
    asset: { copyright: 'A. Painter' },
    scenes: [{ extras: { level: 3 } }],
    cameras: [{ perspective: { yfov: 1, znear: 0.5, zfar: 50 } }],
    meshes: [
      {
        name: 'Face',
        weights: [0.5, 0],
        extras: { lod: 0, targetNames: ['Smile', ''] },
        primitives: [{}, { mode: 1 }],
      },
    ],
  });
  expect(Object.keys(json.nodes[0].extras)).toEqual(['__proto__', 'team']);
  expect(json.nodes[2].extensions).toEqual({
    KHR_lights_punctual: { light: 0 },
    KHR_node_visibility: { visible: false },
  });
  expect(json.extensions.KHR_lights_punctual.lights).toEqual([
    { type: 'spot', color: [1, 0.5, 0], intensity: 3, range: 4, spot: { innerConeAngle: 0.25, outerConeAngle: 0.5 } },
  ]);
  const [{ attributes, targets }] = json.meshes[0].primitives;
  expect(json.accessors[attributes.COLOR_0].type).toBe('VEC4');
  expect(json.accessors[targets[0].POSITION]).toMatchObject({ count: 300, sparse: { count: 2 }, max: [0, 0, 7] });
  expect(await trianglesByThree(bytes)).toContainEqual(expect.arrayContaining([[0, 1, 1]]));
});

test('a .bin holds them too', () => {
  const model = everything();
  const { nodes, mesh, loose, extras, copyright } = model;
  const read = readBin(writeBin(model));
  expect([read.nodes, read.mesh, read.loose, read.extras, read.copyright]).toEqual([
    nodes,
    mesh,
    loose,
    extras,
    copyright,
  ]);
});

test('with another up axis and unit, a camera and a light see what they saw', async () => {
  const { bytes, json } = await glbOf(everything(), { up: 'z', scale: 10 });
  const { scene, cameras } = await loadWithThree(bytes);
  scene.updateMatrixWorld(true);
  const [camera]: Camera[] = cameras;
  const rounded = (vector: Vector3) => vector.toArray().map((value) => Math.round(value * 1e4) / 1e4 + 0);
  expect(rounded(camera.getWorldPosition(new Vector3()))).toEqual([0, -50, 10]);
  expect(rounded(camera.getWorldDirection(new Vector3()))).toEqual([0, 1, 0]);
  expect(json.cameras[0].perspective).toMatchObject({ znear: 5, zfar: 500 });
  expect(json.extensions.KHR_lights_punctual.lights[0].range).toBe(40);
});

test('cameras and lights that glTF would refuse are brought into range', async () => {
  const model = built([
    { mesh: meshOf(), camera: { type: 'perspective', near: 0, far: -1, verticalAngle: 9, aspect: NaN } },
    { camera: { type: 'orthographic', near: -1, halfWidth: 0, halfHeight: 2 } },
    { light: { type: 'spot', colour: [4, -1, NaN], intensity: 2, range: 0, cone: [3, 3] } },
  ]);
  expect(await validationErrors((await glbOf(model)).bytes)).toEqual([]);
  expect(model.nodes[2].light).toMatchObject({ colour: [1, 0, 0], intensity: 8 });
});

test('points alone are a model, and their instances count', async () => {
  const further = { _CLASS: { size: 1, values: floats(1, 2, 3) } };
  const mesh = {
    surfaces: [],
    loose: [{ kind: 'points' as const, material: 0, positions: floats(0, 0, 0, NaN, 0, 0, 1, 2, 3), further }],
  };
  const model = built([{ mesh }, { mesh, transform: placedAt(5, 0, 0) }]);
  const summary = { triangles: 0, vertices: 0, points: 4, objects: 2, bounds: { min: [0, 0, 0], max: [6, 2, 3] } };
  expect([summarise(model), summarise(readBin(writeBin(model)))]).toMatchObject([summary, summary]);
  expect(leftOutOfBin(model)).toEqual([expect.stringContaining('"_CLASS"')]);
  const { bytes, json } = await glbOf(model, { fixTJunctions: true });
  expect(await validationErrors(bytes)).toEqual([]);
  expect(json.meshes).toMatchObject([{ primitives: [{ mode: 0, attributes: { _CLASS: expect.any(Number) } }] }]);
});

test('a GLB gets every joint of a vertex and its further sets, and a .bin says what it lacks', async () => {
  const influences = new Influences(3);
  for (const vertex of [0, 1, 2]) for (let joint = 0; joint < 10; joint++) influences.add(vertex, joint, joint + 1);
  const further = {
    COLOR_1: { size: 3, values: new Float32Array(9) },
    COLOR_5: { size: 4, values: new Float32Array(12) },
  };
  const mesh = meshOf(TRIANGLE, { skin: influences.of(Int32Array.of(0, 1, 2)), colours: new Float32Array(9), further });
  const joints = Array.from({ length: 10 }, (_, node) => ({ node, inverseBind: new Matrix4().elements }));
  const model = built([...joints.map(() => ({})), { mesh, joints }]);
  expect(model.mesh.skin!.weights.slice(0, 4)).toEqual(floats(10 / 34, 9 / 34, 8 / 34, 7 / 34));
  expect(leftOutOfBin(model)).toEqual([expect.stringContaining('heaviest four'), expect.stringContaining('"COLOR_1"')]);

  const { bytes, json } = await glbOf(model);
  expect(await validationErrors(bytes)).toEqual([]);
  const { attributes } = json.meshes[0].primitives[0];
  expect(Object.keys(attributes)).toEqual(expect.arrayContaining(['COLOR_1', '_COLOR_5', 'JOINTS_2']));
  const { array } = await (await loadWithThree(bytes)).parser.getDependency('accessor', attributes.WEIGHTS_2);
  expect([...array.subarray(0, 4)]).toEqual([2 / 55, 1 / 55, 0, 0].map((weight) => expect.closeTo(weight, 6)));
});

const FAR = [500_000.01, 5_400_000.02, 30];
const SMALL = TRIANGLE.map((value) => value / 10);
const doubles = SMALL.map((value, at) => value + FAR[at % 3]);
const origin = findOrigin(doubles);

test.each([
  ['its vertices', { mesh: { ...meshOf([...relativeTo(origin, doubles)]), origin } }],
  ['its node', { mesh: meshOf(SMALL), transform: placedAt(FAR[0], FAR[1], FAR[2]) }],
])('a model that lies far out by %s keeps its shape', async (_, node) => {
  const model = built([node]);
  const nearly = (values: number[]) => values.map((value) => expect.closeTo(value, 6));
  const bin = writeBin(model);
  for (const each of [model, readBin(bin)]) {
    expect(summarise(each).bounds).toEqual({ min: nearly(FAR), max: nearly([FAR[0] + 0.1, FAR[1] + 0.1, 30]) });
  }
  // For readers that know no origin, POSN is where the file has it.
  expect(new Float32Array(bin.buffer, Buffer.from(bin).readUInt32LE(28), 3)).toEqual(floats(...FAR));
  for (const each of [model, readBin(bin)]) {
    const { bytes, json } = await glbOf(each);
    expect([json.nodes.length, (await trianglesByThree(bytes)).flat(2)]).toEqual([1, nearly(doubles)]);
  }
});

test('a marker at 0, 0, 0 does not cost a far model its shape', async () => {
  const site = { ...meshOf([...relativeTo(origin, [...doubles, ...doubles])]), origin };
  const { bytes } = await glbOf(built([{ mesh: site }, { mesh: meshOf() }]));
  expect((await trianglesByThree(bytes))[0].flat()).toEqual(doubles.map((value) => expect.closeTo(value, 6)));
});

test("a mesh gets no vertex set that only another's source had, and a turned node no scale", async () => {
  const painted = meshOf(TRIANGLE, {
    colours: new Float32Array(9),
    further: { _ID: { size: 1, values: new Float32Array(3) } },
  });
  const { json } = await glbOf(
    built([{ mesh: painted }, { mesh: meshOf(), transform: [0, 0, 0, 0.1, 0.2, 0.3, 0.9, 1, 1, 1] }]),
  );
  expect([0, 1].map((mesh) => Object.keys(json.meshes[mesh].primitives[0].attributes))).toEqual([
    ['POSITION', 'NORMAL', 'COLOR_0', '_ID'],
    ['POSITION', 'NORMAL'],
  ]);
  expect(json.nodes[1]).not.toHaveProperty('scale');
});

test('a model near its origin, or one that floats hold, gets none; one that no origin suits is named', () => {
  expect([findOrigin(SMALL), findOrigin(TRIANGLE.map((value) => value + 1000))]).toEqual([undefined, undefined]);
  const warnings: string[] = [];
  buildModel(assetOf([{ mesh: meshOf() }, { mesh: meshOf(), transform: placedAt(5e6, 0, 0) }]), (text) =>
    warnings.push(text),
  );
  expect(warnings).toEqual([expect.stringMatching(/round the shape of the object "n1"/)]);
});
