import { readFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { srgbToLinear } from '../../core/model/colour.ts';
import { convert } from '../../pipeline/library/convert.ts';
import { tempFolder } from '../support/files.ts';
import { validationErrors } from '../support/glb.ts';

const BAKE = { rays: 64, threads: 1, maxDistance: 'inf' } as const;
const near = (value: number): unknown => expect.closeTo(value, 1.5);

/** A square that faces +z in two places, of which the second has a roof close over it. Its colours are 0.8, 0.4, 0.2. */
async function tiles(): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const vectors = (values: number[]) =>
    document.createAccessor().setBuffer(buffer).setType('VEC3').setArray(Float32Array.from(values));
  const square = (size: number) =>
    document
      .createPrimitive()
      .setAttribute(
        'POSITION',
        vectors([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0].map((at) => at * size)),
      );
  const colours = vectors(Array.from({ length: 6 }, () => [0.8, 0.4, 0.2]).flat());
  const tile = document.createMesh().addPrimitive(square(1).setAttribute('COLOR_0', colours));
  const roof = document.createMesh().addPrimitive(square(3));
  document
    .createScene()
    .addChild(document.createNode('open').setMesh(tile))
    .addChild(document.createNode('covered').setMesh(tile).setTranslation([9, 0, 0]))
    .addChild(document.createNode('roof').setMesh(roof).setTranslation([9, 0, 0.01]));
  return new NodeIO().writeBinary(document);
}

async function read(path: string) {
  expect(await validationErrors(readFileSync(path))).toEqual([]);
  const root = (await new NodeIO().read(path)).getRoot();
  const primitives = root.listNodes().flatMap((node) => node.getMesh()?.listPrimitives() ?? []);
  const colours = primitives.map((primitive) => primitive.getAttribute('COLOR_0')?.getElement(0, []).slice(0, 3));
  return { root, primitives, colours };
}

test('a shared mesh stays shared, with its colours times the mean of its places, and no map or UVs', async () => {
  const folder = tempFolder({ 'a.glb': await tiles() });
  await convert([`${folder}/a.glb`], `${folder}/b.glb`, { ...BAKE, vertex: true });
  const { root, primitives, colours } = await read(`${folder}/b.glb`);
  expect(primitives[0]).toBe(primitives[1]);
  expect([colours[0], colours[2]]).toEqual([[0.4, 0.2, 0.1].map(near), [1, 1, 1]]);
  expect([root.listTextures(), primitives[0].getAttribute('TEXCOORD_0')]).toEqual([[], null]);
});

test('each place can be baked by itself', async () => {
  const folder = tempFolder({ 'a.glb': await tiles() });
  await convert([`${folder}/a.glb`], `${folder}/b.glb`, { ...BAKE, vertex: true, eachPlace: true });
  expect((await read(`${folder}/b.glb`)).colours.slice(0, 2)).toEqual([[0.8, 0.4, 0.2].map(near), [0, 0, 0].map(near)]);
  await convert([`${folder}/a.glb`], `${folder}/c.glb`, { ...BAKE, ao: true, size: 32, eachPlace: true });
  const [open, covered] = (await read(`${folder}/c.glb`)).primitives.map((each) =>
    each.getAttribute('TEXCOORD_0')!.getArray(),
  );
  expect(open).not.toEqual(covered);
});

test('a buried vertex stands for the surface around it, in a GLB and in a .bin', async () => {
  // A lid hides a tenth of each side of the square, at its first corner.
  const obj =
    'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\nv -1 -1 1e-4\nv .1 -1 1e-4\nv .1 .1 1e-4\nv -1 .1 1e-4\nf 5 6 7 8\n';
  const folder = tempFolder({ 'a.obj': obj });
  for (const format of ['glb', 'bin'])
    await convert([`${folder}/a.obj`], `${folder}/b.${format}`, { ...BAKE, vertex: true });
  const values = (await read(`${folder}/b.glb`)).primitives[0].getAttribute('COLOR_0')!.getArray()!;
  expect(Math.min(...values)).toBeGreaterThan(0.95);
  const { mesh, materials } = readBin(readFileSync(`${folder}/b.bin`));
  expect(srgbToLinear(Math.min(...mesh.colours!))).toBeCloseTo(Math.min(...values), 3);
  expect([materials[0].usesVertexColours, mesh.uvSets]).toEqual([true, []]);
});
