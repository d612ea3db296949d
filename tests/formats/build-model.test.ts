import fc from 'fast-check';
import { Bone, BufferAttribute, BufferGeometry, Matrix4, Quaternion, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { InputError } from '../../core/diagnostic.ts';
import { MeshPoser } from '../../core/animation/pose-mesh.ts';
import type { Track } from '../../core/model/clip.ts';
import { buildModel } from '../../core/asset/build-model.ts';
import type { Asset, Surface } from '../../core/asset/asset.ts';
import { numbersIn } from '../../core/text/words.ts';
import { cornerNormals, cornerPositions, posedCorners } from '../support/models.ts';

const floats = (...values: number[]) => Float32Array.from(values);
const triangle = (more: Partial<Surface> = {}): Surface => ({
  material: 0,
  indices: Uint32Array.of(0, 1, 2),
  positions: floats(0, 0, 0, 1, 0, 0, 0, 1, 0),
  uvSets: [],
  ...more,
});
const scaled = (...scale: number[]) => [0, 0, 0, 0, 0, 0, 1, ...scale];
const track = (node: number, path: Track['path'], times: number[], values: number[]): Track => ({
  node,
  path,
  interpolation: 'linear',
  times: floats(...times),
  values: floats(...values),
});

function build(nodes: Partial<Asset['nodes'][number]>[], tracks: Track[] = []) {
  const warnings = new Set<string>();
  const scene = {
    nodes: nodes.map((node) => ({ name: 'n', parent: -1, ...node })),
    materials: [],
    clips: [{ name: '', tracks }],
  };
  return { model: buildModel(scene, (message) => warnings.add(message)), warnings: [...warnings] };
}

test('a morph that its node scales past what a float holds is refused', () => {
  const surfaces = [triangle({ morphs: [{ positions: floats(0, 0, 8, 0, 0, 0, 0, 0, 0) }] })];
  expect(() => build([{ mesh: { surfaces }, transform: scaled(1, 1, 1e38) }])).toThrow('too far out');
});

test('a mirrored instance keeps its front, and turns its tangents over', () => {
  const surfaces = [
    triangle({ normals: floats(0, 0, 1, 0, 0, 1, 0, 0, 1), tangents: floats(1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1) }),
  ];
  const { model } = build([{ mesh: { surfaces } }, { mesh: { surfaces }, transform: scaled(-2, 1, 1) }]);
  expect(cornerPositions(model).slice(3).join(' ')).toBe('0,0,0 0,1,0 -2,0,0');
  expect(new Set(cornerNormals(model).map(String))).toEqual(new Set(['0,0,1']));
  expect(Array.from(model.mesh.tangents!.slice(-4))).toEqual([-1, 0, 0, -1]);
  expect(model.mesh.positions).toHaveLength(18);
});

test('a node that rests at a scale of 0 can grow', () => {
  const { model } = build(
    [{ mesh: { surfaces: [triangle()] }, transform: scaled(0, 0, 0) }],
    [track(0, 'scale', [0, 1], [0, 0, 0, 4, 4, 4])],
  );
  expect(posedCorners(model, 0.5)[1]).toEqual([2, 0, 0]);
});

test('morphs are placed with their node', () => {
  const surfaces = [triangle({ morphs: [{ positions: floats(0, 0, 1, 0, 0, 0, 0, 0, 0) }] })];
  const { model } = build([{ mesh: { surfaces }, transform: scaled(3, 3, 3) }], [track(0, 'weights', [0, 1], [0, 1])]);
  expect(posedCorners(model, 0.5)[0]).toEqual([0, 0, 1.5]);
});

test('what is not a number, or does not fit, is dropped and named', () => {
  const positions = floats(0, 0, 0, 1, 0, 0, 0, 1, 0, NaN, 0, 0);
  const { model, warnings } = build(
    [{ mesh: { surfaces: [triangle({ positions, indices: Uint32Array.of(0, 1, 2, 1, 2, 3) })] } }],
    [track(0, 'translation', [0, 0, 1, 2], [0, 0, 0, 5, 5, 5, NaN, 0, 0, 2, 0, 0]), track(0, 'scale', [0], [1])],
  );
  expect(posedCorners(model, 1).join(' ')).toBe('1,0,0 2,0,0 1,1,0');
  expect(warnings).toEqual([expect.stringMatching(/not a number/), expect.stringMatching(/scale of "n" is left out/)]);
});

test("any rig poses as three's skinning does", () => {
  const between = (min: number, max: number) =>
    fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
  const three = (min: number, max: number) => fc.tuple(between(min, max), between(min, max), between(min, max));
  const pose = fc
    .tuple(three(-5, 5), three(-1, 1), three(0.25, 4))
    .map(([place, axis, scale]) => [...place, ...new Quaternion(...axis, 1).normalize().toArray(), ...scale]);
  const matrixOf = (values: number[]) =>
    new Matrix4().compose(
      new Vector3().fromArray(values),
      new Quaternion().fromArray(values, 3),
      new Vector3().fromArray(values, 7),
    );

  fc.assert(
    fc.property(
      fc.array(pose, { minLength: 6, maxLength: 6 }),
      between(0, 1),
      ([top, rest, moved, own, ...binds], share) => {
        const skin = {
          joints: [0, 1, 2].flatMap(() => [0, 1, 0, 0]),
          weights: [0, 1, 2].flatMap(() => [share, 1 - share, 0, 0]),
        };
        const surface = triangle({ skin });
        const joints = binds.map((bind, node) => ({ node, inverseBind: matrixOf(bind).elements }));
        const { model } = build(
          [
            { transform: top },
            { parent: 0, transform: rest },
            { transform: own, mesh: { surfaces: [surface] }, joints },
          ],
          [
            track(1, 'translation', [0], moved.slice(0, 3)),
            track(1, 'rotation', [0], moved.slice(3, 7)),
            track(1, 'scale', [0], moved.slice(7)),
          ],
        );

        const bones = [top, moved].map((values) =>
          Object.assign(new Bone(), { matrix: matrixOf(values), matrixAutoUpdate: false }),
        );
        bones[0].add(bones[1]).updateMatrixWorld(true);
        const mesh = new SkinnedMesh(new BufferGeometry());
        mesh.geometry.setAttribute('skinIndex', new BufferAttribute(floats(...skin.joints), 4));
        mesh.geometry.setAttribute('skinWeight', new BufferAttribute(floats(...skin.weights), 4));
        mesh.bind(new Skeleton(bones, binds.map(matrixOf)), new Matrix4());
        const { positions } = new MeshPoser(model).pose(model.clips![0], 0);
        for (const vertex of [0, 1, 2]) {
          const expected = mesh.applyBoneTransform(vertex, new Vector3().fromArray(surface.positions, 3 * vertex));
          expect(expected.distanceTo(new Vector3().fromArray(positions, 3 * vertex))).toBeLessThan(0.01);
        }
      },
    ),
  );
});

const fault = (message: string) => new InputError(message);

test('a comma is a decimal point unless it separates, and letters of any script are no number', () => {
  expect([...numbersIn('1,5 -2,5e1\n-1.#IND\u00a07', fault)]).toEqual([1.5, -25, NaN, 7]);
  expect(() => numbersIn('1 \u0131', fault)).toThrow('expected a number, but found "\u0131"');
  expect([...numbersIn('1,5 -2,5e1', fault, ',')]).toEqual([1, 5, -2, 50]);
});

test('a list of numbers is read as Number reads each', () => {
  const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
  const word = fc.oneof(
    finite.map(String),
    fc.integer().map((value) => (value / 1000).toFixed(3)),
    fc.stringMatching(/^[-+.e0-9]{1,6}$/).filter((text) => !Number.isNaN(Number(text))),
  );
  fc.assert(
    fc.property(fc.array(word), fc.constantFrom(' ', ',', ',\r\n\t'), (words, gap) => {
      expect([...numbersIn(words.join(gap), fault, ',')]).toEqual(words.map(Number));
    }),
  );
});
