import { expect, test } from 'vitest';
import { atRest, MeshPoser } from '../../core/animation/pose-mesh.ts';
import { sampleTrack } from '../../core/animation/sample-track.ts';
import type { Track } from '../../core/model/clip.ts';
import { createMaterial } from '../../core/model/material.ts';
import { IDENTITY_FRAME, type Model } from '../../core/model/model.ts';
import { REST_POSE, track } from '../support/built-models.ts';

const rounded = (values: ArrayLike<number>) => Array.from(values, (value) => Math.round(value * 1e4) / 1e4 + 0);
const QUARTER_TURN_ABOUT_Z = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

/** An arm at (1, 0, 0), and its child, a hand, whose vertices all stand at (2, 0, 0) with a normal of (0.6, 0.8, 0). */
const arm = (): Model => ({
  mesh: {
    positions: Float32Array.of(2, 0, 0),
    normals: Float32Array.of(0.6, 0.8, 0),
    uvSets: [],
    indices: new Uint32Array(3),
  },
  parts: [{ node: 1, material: 0, firstTriangle: 0, triangleCount: 1, uvSetMask: 0 }],
  nodes: [
    { name: 'arm', parent: -1, isObject: false, frame: IDENTITY_FRAME.with(9, 1), pose: REST_POSE.with(0, 1) },
    { name: 'hand', parent: 0, isObject: true, frame: IDENTITY_FRAME.with(9, 2) },
  ],
  materials: [createMaterial('')],
});

function posed(model: Model, time: number, ...tracks: Track[]) {
  const { positions, normals } = new MeshPoser(model).pose({ name: '', tracks }, time);
  return [rounded(positions), rounded(normals)];
}

test('a track holds its ends, and blends or steps between them', () => {
  const valuesOf = (sampled: Track) => [0, 1.5, 3, 9].flatMap((time) => rounded(sampleTrack(sampled, time)));
  expect(valuesOf(track(0, 'weights', [1, 3], [4, 8]))).toEqual([4, 5, 8, 8]);
  expect(valuesOf(track(0, 'weights', [1, 3], [4, 8], 'step'))).toEqual([4, 4, 8, 8]);
  // The keys and slopes of t cubed.
  expect(valuesOf(track(0, 'weights', [1, 3], [3, 1, 3, 27, 27, 27], 'cubic'))).toEqual([1, 3.375, 27, 27]);
});

test('a child turns about its parent, the short way round', () => {
  const turn = track(0, 'rotation', [0, 1], [0, 0, 0, -1, ...QUARTER_TURN_ABOUT_Z]);
  expect(posed(arm(), 1, turn)).toEqual([
    [1, 1, 0],
    [-0.8, 0.6, 0],
  ]);
  expect(posed(arm(), 1 / 3, turn)[0]).toEqual([1.866, 0.5, 0]);
});

test('a normal stays square to a stretched surface', () => {
  expect(posed(arm(), 0, track(0, 'scale', [0], [9 / 16, 1, 1]))).toEqual([
    [1.5625, 0, 0],
    [0.8, 0.6, 0],
  ]);
});

test('a skinned vertex blends its joints, after its morph, which also applies at rest', () => {
  const model = arm();
  model.nodes.push({ name: 'still', parent: -1, isObject: false, frame: [...IDENTITY_FRAME] });
  model.nodes[1].morphWeights = [0.5];
  model.joints = [
    { node: 0, inverseBind: IDENTITY_FRAME.with(9, -1) },
    { node: 2, inverseBind: [...IDENTITY_FRAME] },
  ];
  model.mesh.skin = { joints: Float32Array.of(0, 1, 0, 0), weights: Float32Array.of(0.25, 0.75, 0, 0) };
  model.mesh.morphs = [
    { vertices: Uint32Array.of(0), positions: Float32Array.of(2, 0, 0), normals: new Float32Array(3) },
  ];
  expect(rounded(atRest(model).mesh.positions)).toEqual([3, 0, 0]);
  // Morphed to x = 5; the arm takes that to (1, 4), and the other joint leaves it.
  expect(posed(model, 0, track(0, 'rotation', [0], QUARTER_TURN_ABOUT_Z), track(1, 'weights', [0], [1.5]))[0]).toEqual([
    4, 1, 0,
  ]);
});
