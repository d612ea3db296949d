import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import CRC32 from 'crc-32';
import { expect, test } from 'vitest';
import { InputError } from '../../core/diagnostic.ts';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import { createMapRef, createMaterial } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { openInMemory, tempFolder } from '../support/files.ts';
import { exported, validationErrors } from '../support/glb.ts';

const MODEL: Model = {
  mesh: {
    positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 2, 0),
    normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1),
    tangents: Float32Array.of(1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, -1),
    uvSets: [Float32Array.of(0, 0, 1, 0, 0, 1), Float32Array.of(0.5, 0.5, 1, 0.5, 0.5, 1)],
    colours: Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1),
    skin: { joints: new Float32Array(12), weights: Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0) },
    morphs: [
      {
        vertices: Uint32Array.of(0, 1, 2),
        positions: Float32Array.of(0, 0, 1, 0, 0, 2, 0, 0, 3),
        normals: new Float32Array(9),
      },
    ],
    indices: Uint32Array.of(0, 1, 2, 2, 2, 0),
  },
  parts: [{ node: 1, material: 0, firstTriangle: 0, triangleCount: 2, uvSetMask: 3 }],
  nodes: [
    { name: 'Ship', parent: -1, isObject: false, frame: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0] },
    {
      name: 'Flügel',
      parent: 0,
      isObject: true,
      frame: [0, 1, 0, -1, 0, 0, 0, 0, 1, 4, 5, 6],
      pose: [4, 5, 6, 0, 0, 0.5, 0.5, 1, 1, 1],
      morphWeights: [0.25],
    },
  ],
  joints: [{ node: 0, inverseBind: [2, 0, 0, 0, 2, 0, 0, 0, 2, 1, 1, 1] }],
  clips: [
    {
      name: 'Flap',
      tracks: [
        {
          node: 1,
          path: 'scale',
          interpolation: 'step',
          times: Float32Array.of(0, 2),
          values: Float32Array.of(1, 1, 1, 2, 3, 4),
        },
        {
          node: 1,
          path: 'weights',
          interpolation: 'cubic',
          times: Float32Array.of(1),
          values: Float32Array.of(0, 1, 0),
        },
      ],
    },
  ],
  materials: [
    createMaterial('hull', {
      diffuse: [0.5, 0.25, 1],
      twoSided: true,
      alphaMode: 'blend',
      pbr: { metalness: 1, roughness: 0.5, normalScale: 2, occlusionStrength: 0.75 },
      maps: {
        diffuse: createMapRef('maps/hull.png', {
          transform: [2, 0, 0.5, 0, 2, 0],
          wrap: ['clamp', 'mirror'],
          isPixelated: true,
        }),
        ao: createMapRef('ao.png', { uv: 1, swizzle: 'aaa1', embedded: Uint8Array.of(1, 2, 3) }),
      },
    }),
  ],
};

/** Written by the first release. It must open, whole, in every later one, and is never made again. */
const VERSION_1 = new Uint8Array(readFileSync(join(import.meta.dirname, 'frozen/version-1.bin')));

function edited(edit: (file: Buffer) => unknown) {
  const file = Buffer.from(new Uint8Array(VERSION_1).buffer);
  edit(file);
  file.writeInt32LE(CRC32.buf(file.subarray(16)), 12);
  return file;
}

test('reads the frozen bytes, and writes the same', () => {
  expect(readBin(VERSION_1)).toEqual(MODEL);
  expect(writeBin(MODEL)).toEqual(VERSION_1);
});

const SECOND: Model = {
  ...MODEL,
  mesh: {
    ...MODEL.mesh,
    alphas: Float32Array.of(1, 0.5, 0),
    morphs: [{ vertices: Uint32Array.of(2), positions: Float32Array.of(0, 0, 3), normals: Float32Array.of(0.5, 0, 0) }],
  },
  nodes: [
    {
      ...MODEL.nodes[0],
      extras: { team: 'red' },
      camera: { type: 'perspective', near: 0.1, far: 50, verticalAngle: 0.8 },
      light: { name: 'Lamp', type: 'spot', colour: [1, 0.5, 0], intensity: 3, cone: [0.25, 0.5] },
    },
    { ...MODEL.nodes[1], isHidden: true, mesh: { name: 'Wing', extras: { lod: 0 }, morphNames: ['Bend'] } },
  ],
  materials: [
    {
      ...MODEL.materials[0],
      maps: { roughness: createMapRef('gloss.png', { isInverted: true }) },
      extras: { id: 7 },
      extensions: { KHR_materials_ior: { ior: 1.4 } },
    },
  ],
  clips: [{ ...MODEL.clips![0], extras: { loops: true } }],
  loose: [
    {
      node: 1,
      material: 0,
      kind: 'lines',
      positions: Float32Array.of(0, 0, 0, 0, 0, 1),
      alphas: Float32Array.of(1, 0),
    },
    { node: 0, material: 0, kind: 'points', positions: Float32Array.of(1, 2, 3), colours: Float32Array.of(1, 0, 0) },
  ],
  origin: [5_400_000.125, 0, -8],
  extras: { level: 3 },
  copyright: 'A. Painter',
};

test('reads the frozen bytes of version 2, and writes the same', () => {
  const file = readFileSync(join(import.meta.dirname, 'frozen/version-2.bin'));
  expect(file.readUInt32LE(8)).toBe(2);
  expect(readBin(file)).toEqual(SECOND);
  expect(writeBin(SECOND)).toEqual(new Uint8Array(file));
});

test('only sparse morphs make a file version 2', () => {
  expect(writeBin({ ...SECOND, mesh: { ...SECOND.mesh, morphs: MODEL.mesh.morphs } })[8]).toBe(1);
});

test('refuses a sparse morph whose vertex is not there', () => {
  const morphs = [{ ...SECOND.mesh.morphs![0], vertices: Uint32Array.of(3) }];
  expect(() => readBin(writeBin({ ...SECOND, mesh: { ...SECOND.mesh, morphs } }))).toThrow('out of range');
});

test('the frozen bytes have the documented header', () => {
  const file = Buffer.from(VERSION_1);
  expect(file.toString('latin1', 0, 8)).toBe('DRYDOCK\0');
  expect([8, 16, 20].map((at) => file.readUInt32LE(at))).toEqual([1, file.length, 23]);
  expect([file.toString('latin1', 24, 28), ...[28, 32, 36].map((at) => file.readUInt32LE(at))]).toEqual([
    'POSN',
    400,
    3,
    12,
  ]);
  expect(file.readFloatLE(400 + 7 * 4)).toBe(2);
});

test('refuses every truncation, every changed byte, trailing bytes and a later version', () => {
  for (let at = 0; at < VERSION_1.length; at++) {
    expect(() => readBin(VERSION_1.slice(0, at))).toThrow('cut short');
    expect(() => readBin(VERSION_1.with(at, VERSION_1[at] ^ 0x10))).toThrow(InputError);
  }
  expect(() => readBin(Uint8Array.of(...VERSION_1, 0))).toThrow('past its end');
  expect(() => readBin(edited((file) => file.writeUInt32LE(99, 8)))).toThrow('version 99');
});

test('skips a section that it does not know', () => {
  const model = readBin(edited((file) => file.write('XTRA', file.indexOf('COLR'))));
  expect(model).toEqual({ ...MODEL, mesh: { ...MODEL.mesh, colours: undefined } });
});

test("says that another program's .bin is not ours", () => {
  expect(() => readBin(new Uint8Array(Float32Array.of(1, 2, 3, 4, 5, 6, 7).buffer))).toThrow(/not a Drydock.*glTF/);
});

test('refuses keys that run backwards', () => {
  const model = structuredClone(MODEL);
  model.clips![0].tracks[0].times[0] = -1;
  expect(() => readBin(writeBin(model))).toThrow('do not rise');
});

test('a released file with more morph weights than morphs opens, and gives a valid GLB', async () => {
  const bytes = readFileSync(`${import.meta.dirname}/frozen/v1-spare-weights.bin`);
  const { model } = await openInMemory({ '/art/a.bin': bytes });
  expect(model.mesh.indices).toHaveLength(3);
  expect(await validationErrors((await exported(model, `${tempFolder()}/a.glb`)).bytes)).toEqual([]);
});
