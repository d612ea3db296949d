import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aseFile, aseObject } from '../support/ase.ts';
import { openInMemory } from '../support/files.ts';

const lines = (points: number[][], start: string) => points.map((point) => `${start}${point.join(' ')}\n`).join('');
const PLY_HEADER = ['x', 'y', 'z'].map((axis) => `property float ${axis}\n`).join('');

/** Each writes one triangle. */
const WRITERS: Record<string, (points: number[][]) => string> = {
  obj: (points) => `${lines(points, 'v ')}f 1 2 3\n`,
  ase: (points) => aseFile(aseObject({ vertices: points.map(([x, y, z]) => [x, -z, y]), faces: [[0, 1, 2]] })),
  stl: (points) => `solid\nfacet\n${lines(points, 'vertex ')}endfacet\nendsolid\n`,
  ply: (points) =>
    `ply\nformat ascii 1.0\nelement vertex 3\n${PLY_HEADER}element face 1\nproperty list uchar int vertex_indices\nend_header\n${lines(points, '')}3 0 1 2\n`,
  lua: (points) =>
    `return { vertices = { ${points.map((point) => `{ ${point.join()} }`).join()} }, indices = { 0, 1, 2 } }`,
};

test.each(Object.keys(WRITERS))('a small triangle far out in a .%s keeps its shape and its place', (extension) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: -9e6, max: 9e6 }), { minLength: 3, maxLength: 3 }), async (place) => {
      const points = [0, 1, 2].map((corner) =>
        place.map((at, axis) => +(at + (corner === axis + 1 ? 0.113 : 0.01)).toFixed(3)),
      );
      const { mesh, origin = [0, 0, 0] } = (await openInMemory({ [`/a.${extension}`]: WRITERS[extension](points) }))
        .model;
      const read = Array.from(mesh.positions, (value, at) => value + origin[at % 3]);
      expect(read).toEqual(points.flat().map((value) => expect.closeTo(value, 5)));
    }),
    { numRuns: 15 },
  ),
);

const FAR = 'v 500000 5000000.1 0\nv 500000.1 5000000.1 0\nv 500000 5000000.2 0\n';

test('a stray vertex at zero does not cost a far model its shape', async () => {
  const { model, diagnostics } = await openInMemory({ '/a.obj': `v 0 0 0\n${FAR}f 2 3 4\n` });
  expect([model.mesh.positions[7] - model.mesh.positions[1], diagnostics]).toEqual([expect.closeTo(0.1, 6), []]);
});

test('where no one origin serves, the rounding is named', async () => {
  const { diagnostics } = await openInMemory({ '/a.obj': `${FAR}${FAR.replaceAll(' 5', ' -5')}f 1 2 3\nf 4 5 6\n` });
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining('its shape is rounded') }]);
});
