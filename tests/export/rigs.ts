import fc from 'fast-check';
import { matrixOfPose } from '../../core/animation/pose-nodes.ts';
import { sparseMorph } from '../../core/geometry/morphs.ts';
import { INTERPOLATIONS, POSE_RANGES, type Track } from '../../core/model/clip.ts';
import { frameOf, matrixOf, product } from '../../core/model/frame.ts';
import { IDENTITY_FRAME, type Model } from '../../core/model/model.ts';
import { modelOf } from '../support/flat-models.ts';

const numbers = (length: number) =>
  fc.array(
    fc.integer({ min: -8, max: 8 }).map((value) => value / 4),
    { minLength: length, maxLength: length },
  );
const scale = fc.constantFrom(1, 1, 0.5, 2, -1);
const rotation = numbers(3).map((axis) => [...axis, 1].map((part) => part / Math.hypot(...axis, 1)));
const pose = fc.tuple(numbers(3), rotation, fc.tuple(scale, scale, scale)).map((parts) => parts.flat());

const node = fc.record({
  parent: fc.nat(),
  corners: numbers(18),
  rest: pose,
  key: pose,
  shear: fc.constantFrom(0, 0, 0.5),
  role: fc.constantFrom('still', 'moving', 'moving', 'flat'),
  interpolation: fc.constantFrom(...INTERPOLATIONS),
  isSkinned: fc.boolean(),
  morphWeight: fc.option(fc.constantFrom(0, 0.5), { nil: undefined }),
});

/** Trees of sheared, mirrored, flat and moving nodes, with a morph, and a skin that binds each node twice. */
export const rigs = fc.array(node, { minLength: 1, maxLength: 5 }).map((specs): Model => {
  const model = modelOf(...specs.map(({ corners }) => corners));
  const { mesh, nodes } = model;
  const tracks: Track[] = [];
  mesh.skin = { joints: new Float32Array(24 * specs.length), weights: new Float32Array(24 * specs.length) };
  mesh.morphs = [sparseMorph({ positions: mesh.positions.toReversed(), normals: mesh.normals.toReversed() })];

  specs.forEach(({ rest, key, shear, role, interpolation, isSkinned, morphWeight, ...spec }, node) => {
    // A scale that changes its sign would turn the triangles over, which is up to the renderer.
    key = key.map((value, at) => (at < 7 ? value : Math.abs(value) * Math.sign(rest[at])));
    const wanted = (spec.parent % (node + 1)) - 1;
    const parent = specs[wanted]?.role === 'flat' ? -1 : wanted;
    const distortion = matrixOf([1, 0, 0, role === 'still' ? shear : 0, 1, 0, 0, 0, Number(role !== 'flat'), 0, 0, 0]);
    const frame = frameOf(product(matrixOf(nodes[parent]?.frame ?? IDENTITY_FRAME), matrixOfPose(rest), distortion));
    Object.assign(nodes[node], { parent, frame, pose: role === 'moving' ? rest : undefined });

    const addTrack = (path: Track['path'], ...keys: number[][]) => {
      const values = interpolation === 'cubic' ? keys.flatMap((each) => [each, each, each]) : keys;
      tracks.push({
        node,
        path,
        interpolation,
        times: Float32Array.of(0, 1),
        values: Float32Array.from(values.flat()),
      });
    };
    for (const [path, range] of role === 'moving' ? Object.entries(POSE_RANGES) : []) {
      addTrack(path as Track['path'], rest.slice(...range), key.slice(...range));
    }
    if (morphWeight !== undefined) {
      nodes[node].morphWeights = [morphWeight];
      addTrack('weights', [0], [1]);
    }
    // The last vertex has no weights, and the others name one joint twice.
    for (let vertex = 6 * node; isSkinned && vertex < 6 * node + 5; vertex++) {
      mesh.skin!.joints.set([0, vertex % (2 * specs.length), 0, 1], 4 * vertex);
      mesh.skin!.weights.set([0.25, 0.5, 0.25, 0], 4 * vertex);
    }
  });
  model.joints = specs.flatMap(({ rest, key }, node) =>
    [rest, key].map((bind) => ({ node, inverseBind: frameOf(matrixOfPose(bind)) })),
  );
  if (tracks.length > 0) model.clips = [{ name: 'Move', tracks }];
  return model;
});
