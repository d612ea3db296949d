import type { Mesh } from '@gltf-transform/core';
import { SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { rectangle } from '../support/flat-models.ts';
import { BACKGROUND, expectColour, solidPng } from '../support/pictures.ts';
import { TestScene } from '../support/scenes.ts';
import { useWindow } from '../support/window.ts';

const [draw, openWindow] = [useDrawing(), useWindow()];

const SQUARE = rectangle(-1, -1, 1, 1);
const drawScene = async (scene: TestScene, drawing: Drawing = {}) =>
  draw('a.glb', { ...drawing, files: { ...drawing.files, 'a.glb': await scene.write() } });

/** Copies of every kind, or the same scene in which each node has a mesh of its own. */
function crowd(isShared: boolean) {
  const scene = new TestScene();
  const { document } = scene;
  const { position, normal, uv } = new SphereGeometry(1, 8, 6, 0, 4).toNonIndexed().attributes;
  const bumps = document
    .createTexture()
    .setMimeType('image/png')
    .setImage(solidPng(190, 180, 220));
  const material = document.createMaterial().setMetallicFactor(0).setNormalTexture(bumps);
  const lists = { POSITION: position.array, NORMAL: normal.array, TEXCOORD_0: uv.array };
  const fours = (...values: number[]) => Array.from({ length: position.count }, () => values).flat();
  const source =
    (make: () => Mesh, shared = make()) =>
    () =>
      isShared ? shared : make();
  const plain = source(() => scene.mesh(lists, material));
  const skinned = source(() =>
    scene.mesh({ ...lists, JOINTS_0: fours(0, 0, 0, 0), WEIGHTS_0: fours(1, 0, 0, 0) }, material),
  );
  const morphed = source(() => {
    const mesh = scene.mesh(lists, material);
    const stretch = scene.accessor(
      position.array.map((value, at) => (at % 3 === 1 ? -value / 2 : 0)),
      3,
    );
    mesh.listPrimitives()[0].addTarget(document.createPrimitiveTarget().setAttribute('POSITION', stretch));
    return mesh;
  });

  scene.animate(scene.add('vanishing original', plain()), 'scale', [1, 1, 1, 0, 0, 0]);
  scene.add('mirrored', plain(), 3).setScale([-1, 1, 1]).setRotation([0.6, 0, 0, 0.8]);
  scene.animate(scene.add('moving', plain(), 6), 'translation', [6, 0, 0, 7, 1, 0]);
  scene.add('turned', plain(), 9).setRotation([0, 0, 0.6, 0.8]);
  [0.5, 0.5, 1].forEach((weight, at) => scene.add('morphed', morphed(), 3 * at, 3).setWeights([weight]));
  scene.animate(scene.add('morphing', morphed(), 9, 3).setWeights([0.5]), 'weights', [0, -1]);
  for (const x of [0, 3]) {
    const joint = scene.add('joint', null, x, 6);
    scene.add('skinned', skinned()).setSkin(document.createSkin().addJoint(joint));
    scene.animate(joint, 'translation', [x, 6, 0, 2 * x, 7, 0]);
  }
  return scene;
}

test.each([
  { view: 'normals', time: 2, tolerance: 3 },
  // An edge is drawn for both its triangles, and rounding decides whether the second shows.
  { view: 'wireframe', time: 1, tolerance: 50 },
] as const)('copies look as meshes of their own would, in the $view view', async ({ tolerance, ...settings }) => {
  const drawing: Drawing = { ...settings, pixels: [160, 160] };
  const [shared, apart] = [await drawScene(crowd(true), drawing), await drawScene(crowd(false), drawing)];
  expect(apart.covered().width).toBeGreaterThan(100);
  expect(shared.data.filter((value, at) => Math.abs(value - apart.data[at]) > tolerance).length).toBeLessThan(60);
});

test('a stretched copy has normals that are square to its surface', async () => {
  const scene = new TestScene();
  const slope = SQUARE.map((value, at) => (at % 3 === 2 ? -SQUARE[at - 2] : value));
  const mesh = scene.mesh({ POSITION: slope });
  scene.add('original', mesh, 0, -3);
  scene.add('stretched', mesh, 0, 3).setScale([-0.75, 1, 1]);
  // The plane z = 4x / 3 faces (-0.8, 0, 0.6).
  expectColour((await drawScene(scene, { view: 'normals' })).at(0.5, 0.18), [25, 128, 204]);
});

test.each([2, 300])('%i copies of a pane are blended from back to front', async (count) => {
  const scene = new TestScene();
  // Red on the left and green on the right, so a mirrored or turned copy would differ.
  const halves = [...rectangle(-1, -1, 0, 1), ...rectangle(0, -1, 1, 1)];
  const colours = Array.from({ length: 12 }, (_, vertex) => (vertex < 6 ? [1, 0, 0] : [0, 1, 0])).flat();
  const mesh = scene.mesh({ POSITION: halves, COLOR_0: colours }, scene.unlit(1, 1, 1, 0.6).setAlphaMode('BLEND'));
  scene.add('near', mesh, 0, 0, 0.1);
  for (let at = 1; at < count; at++) scene.add('far', mesh, 0, 0, -0.001 * at).setRotation([0, 0, 1, 0]);
  const behind = count === 2 ? [26, 179, 26] : [0, 255, 0];
  const expected = behind.map((value, channel) => Math.round(0.4 * value + (channel === 0 ? 153 : 0)));
  expectColour((await drawScene(scene)).at(0.4, 0.5), expected, 2);
});

test('an effect draws every copy', async () => {
  const scene = new TestScene();
  const mesh = scene.mesh({ POSITION: SQUARE });
  for (const x of [-2, 2]) scene.add('square', mesh, x).setScale([x / 2, 1, 1]);
  const files = {
    'a.vert': 'attribute vec4 position; uniform mat4 mvp; void main() { gl_Position = mvp * position; }',
    'a.frag': 'void main() { gl_FragColor = vec4(0, 0, 1, 1); }',
  };
  const picture = await drawScene(scene, { files, effect: 'a.vert' });
  expect([0.2, 0.5, 0.8].map((x) => picture.at(x))).toEqual([[0, 0, 255], BACKGROUND, [0, 0, 255]]);
});

test('a T-junction between two copies is marked where it lies', async () => {
  const scene = new TestScene();
  const mesh = scene.mesh({ POSITION: [-1, 0, 0, 1, 0, 0, 0, 1, 0] });
  scene.add('above', mesh);
  scene.add('below', mesh, 0, -1).setScale([-1, 1, 1]);
  const picture = await drawScene(scene, { markJunctions: true });
  expect([picture.at(), picture.at(0.5, 0.7)].map((colour) => colour.join() === '255,0,255')).toEqual([true, false]);
});

test('in the window, copies are one draw call, and each can be probed, hidden and framed', async () => {
  const scene = new TestScene();
  const mesh = scene.mesh({ POSITION: SQUARE }, scene.unlit(1, 0, 0, 1));
  ['Left', 'Middle', 'Right'].forEach((name, at) => scene.add(name, mesh, 3 * at, 0, 7));
  const { page, press, settled, glCalls } = await openWindow('a.glb --camera front --ortho', {
    'a.glb': await scene.write(),
  });
  await settled();
  const before = await glCalls();
  await page.keyboard.press('g');
  const { drawElementsInstanced } = await settled().then(glCalls);
  // Without a GPU a frame may be drawn twice: rough, and then smooth.
  expect([1, 2]).toContain(drawElementsInstanced - before.drawElementsInstanced);
  expect(await page.locator('.facts').first().innerText()).toMatch(/^Triangles\s+6\s.*Draw calls\s+1\s/s);

  await page.keyboard.press('i');
  await expect
    .poll(() => page.locator('.probe-card').innerText())
    .toMatch(/^Object\s+Middle\s.*Position\s+(3\.0|2\.9)\d+ \S+ 7\.000/s);
  await press('Hide Left');
  const picture = await settled();
  expect([0.2, 0.8].map((x) => picture.at(x))).toEqual([BACKGROUND, [255, 0, 0]]);
  await press('Isolate Right');
  await press('Frame');
  const { width, height } = (await settled()).covered();
  expect(width / height).toBeCloseTo(1, 1);
  expect(width).toBeGreaterThan(0.6 * Math.min(picture.width, picture.height));
});
