import { readFileSync } from 'node:fs';
import { AnimationMixer, Box3, LineSegments, Loader, Mesh, Points, SkinnedMesh, Vector3, type Object3D } from 'three';
import { clone } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { expect, test } from 'vitest';
import { buildModel } from '../../core/asset/build-model.ts';
import { writeBin, type Asset } from '../../core/index.ts';
import { createMapRef, createMaterial } from '../../core/model/material.ts';
import { convert, open } from '../../pipeline/index.ts';
import { BinLoader, InputError, ShipMaterial } from '../../runtime/index.ts';
import { REST_POSE, shapeBin, track } from '../support/built-models.ts';
import { REPOSITORY } from '../support/cli.ts';
import { tempFolder, type Contents } from '../support/files.ts';
import { differenceOf, posedTriangles, trianglesIn } from '../support/glb.ts';

async function loaded(contents: Contents) {
  const folder = tempFolder(contents);
  await convert(`${folder}/${Object.keys(contents)[0]}`, `${folder}/a.bin`);
  return { ...(await new BinLoader().parseAsync(readFileSync(`${folder}/a.bin`))), ...(await open(`${folder}/a.bin`)) };
}

const SQUARE = {
  material: 0,
  indices: Uint32Array.of(0, 1, 2, 2, 1, 3),
  positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0),
  uvSets: [],
};
const SQUARE_MESH = { surfaces: [SQUARE] };

const built = (asset: Omit<Asset, 'materials'>) =>
  new BinLoader().parseAsync(
    writeBin(buildModel({ ...asset, materials: [createMaterial('paint')] }, expect.unreachable)),
  );

const boxOf = (object: Object3D) => {
  const { min, max } = new Box3().setFromObject(object, true);
  return [...min, ...max].map((value) => Math.round(1000 * value) / 1000 + 0);
};

test('nodes keep their names, places and properties', async () => {
  const { scene } = await built({
    nodes: [
      { name: 'Fleet', parent: -1, transform: [0, 0, 5, 0, 0, 0, 1, 1, 1, 1] },
      { name: 'Hull.001', parent: 0, mesh: SQUARE_MESH, extras: { armour: 3 } },
      { name: 'Twin', parent: 0, mesh: SQUARE_MESH, transform: [10, 0, 0, 0, 0, 0, 1, -2, 1, 1] },
      { name: 'Twin', parent: 0, mesh: SQUARE_MESH },
    ],
  });
  const [hull, twin, other] = scene.getObjectByName('Fleet')!.children as Mesh[];
  expect([hull.name, twin.name, other.name]).toEqual(['Hull001', 'Twin', 'Twin_1']);
  expect(hull.userData).toEqual({ name: 'Hull.001', armour: 3 });
  expect(boxOf(twin)).toEqual([8, 0, 5, 10, 1, 5]);
});

test('a named morph follows its clip in a plain mixer', async () => {
  const morphs = [{ positions: Float32Array.of(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1) }];
  const mesh = { surfaces: [{ ...SQUARE, morphs }], morphNames: ['smile'] };
  const { scene, animations } = await built({
    nodes: [{ name: 'Face', parent: -1, mesh, morphWeights: [0.25] }],
    clips: [{ name: 'Grin', tracks: [track(0, 'weights', [0, 2], [0, 2])] }],
  });
  expect(scene.getObjectByName('Face')).toMatchObject({
    morphTargetDictionary: { smile: 0 },
    morphTargetInfluences: [0.25],
  });
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  mixer.setTime(1.5);
  expect([animations[0].name, boxOf(scene)]).toEqual(['Grin', [0, 0, 0, 1, 1, 1.5]]);
});

test('a clone of a skinned model is posed as the window poses it', async () => {
  const read = (name: string) => readFileSync(`${REPOSITORY}/tests/formats/ogre/${name}`);
  const { scene, animations, model } = await loaded({
    'arm.mesh': read('arm-1.100.mesh'),
    'arm.skeleton': read('arm.skeleton'),
  });
  expect(scene.getObjectByProperty('isSkinnedMesh', true)).toBeInstanceOf(SkinnedMesh);
  const time = 0.4 * animations[0].duration;
  const triangles = trianglesIn({ scene: clone(scene), animations }, 0, time);
  expect(differenceOf(triangles, posedTriangles(model, 0, time))).toBeLessThan(1e-5);
  expect(differenceOf(triangles, posedTriangles(model))).toBeGreaterThan(1e-3);
});

test('a cubic track eases', async () => {
  const bytes = shapeBin('plane', {}, (model) => {
    const values = [0, 0, 0, 0, 8, 0].flatMap((x) => [x, 0, 0]);
    model.nodes[0].pose = REST_POSE;
    model.clips = [{ name: 'Ease', tracks: [track(0, 'translation', [0, 1], values, 'cubic')] }];
  });
  const { scene, animations } = await new BinLoader().parseAsync(bytes);
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  mixer.setTime(0.3);
  expect(scene.children[0].getWorldPosition(new Vector3()).x).toBeCloseTo(8 * (3 * 0.3 ** 2 - 2 * 0.3 ** 3), 2);
});

test('points and lines are drawn as such', async () => {
  const loose = (['points', 'lines'] as const).map((kind) => ({ kind, material: 0, positions: SQUARE.positions }));
  const { scene } = await built({ nodes: [{ name: 'Wire', parent: -1, mesh: { surfaces: [], loose } }] });
  expect(scene.children[0].children).toEqual([expect.any(Points), expect.any(LineSegments)]);
});

test('a far model keeps its shape and its place, and a hidden node stays hidden', async () => {
  const mesh = { ...SQUARE_MESH, origin: [4e8, 0, 0] as [number, number, number] };
  const { scene } = await built({ nodes: [{ name: 'Far', parent: -1, mesh, isHidden: true }] });
  expect([boxOf(scene), scene.getObjectByName('Far')!.visible]).toEqual([[4e8, 0, 0, 4e8 + 1, 1, 0], false]);
});

test('a clone of a material takes its livery along, and is then painted by itself', async () => {
  const { scene } = await new BinLoader().parseAsync(shapeBin('cube', {}));
  const { material } = scene.children[0] as Mesh<never, ShipMaterial>;
  material.setLivery({ primary: [0, 255, 0], dirt: 1 });
  const copy = material.clone();
  material.setLivery({ primary: 'red' });
  expect([copy, material].map(({ primary, dirt }) => [primary.getHexString(), dirt])).toEqual([
    ['00ff00', 1],
    ['ff0000', 1],
  ]);
  expect(copy).toBeInstanceOf(ShipMaterial);
});

test('a damaged file is refused', async () => {
  const loader = new BinLoader();
  expect(loader).toBeInstanceOf(Loader);
  await expect(loader.parseAsync(shapeBin('cube', {}).slice(0, 100).buffer as ArrayBuffer)).rejects.toThrow(InputError);
});

test("a layer's map is in the channel that three.js reads", async () => {
  // A TGA of one texel: blue, green, red.
  const embedded = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 30, 20, 10);
  const mapOf = (swizzle: string) => createMapRef('a.tga', { embedded, swizzle });
  const maps = { clearcoat: mapOf('rgba'), clearcoatRoughness: mapOf('bbb1'), sheenRoughness: mapOf('rgba') };
  const asset = { nodes: [{ name: 'a', parent: -1, mesh: SQUARE_MESH }], materials: [createMaterial('a', { maps })] };
  const { scene } = await new BinLoader().parseAsync(writeBin(buildModel(asset, expect.unreachable)));
  const material = (scene.getObjectByName('a') as Mesh).material as ShipMaterial;
  const textures = [material.clearcoatMap, material.clearcoatRoughnessMap, material.sheenRoughnessMap];
  expect(textures.map((texture) => [...(texture!.image as ImageData).data])).toEqual([
    [10, 20, 30, 255],
    [30, 30, 30, 255],
    [255, 255, 255, 10],
  ]);
});
