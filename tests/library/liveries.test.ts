import { InstancedMesh, Mesh, MeshBasicMaterial } from 'three';
import { afterAll, expect, test } from 'vitest';
import type { Liveries } from '../../core/model/livery.ts';
import { createMapRef, type Material } from '../../core/model/material.ts';
import { convert } from '../../pipeline/index.ts';
import { BinLoader, setLivery } from '../../runtime/index.ts';
import { shapeBin } from '../support/built-models.ts';
import { launchChromium } from '../support/chromium.ts';
import { expectColour, solidPng } from '../support/pictures.ts';
import { EXAMPLES, projectWith } from './consumer.ts';
import { FLEET, type Fleet } from './fleet-page.ts';
import { openPlainPage } from './plain-page.ts';

const browser = await launchChromium();
afterAll(() => browser.close());

const [RED, BLUE] = [
  [200, 30, 20],
  [20, 60, 220],
];
const job = (primary: number[]) => ({ primary, secondary: [0, 0, 0], dirt: 0.5, dirtColor: [0, 0, 0] });
const PAINT = { livery: job(RED), liveries: [{ name: 'Blue', ...job(BLUE) }] } as Liveries;
const RECIPE = JSON.stringify({ version: 1, settings: { ...PAINT.livery, liveries: PAINT.liveries } });

const pbr = { metalness: 0, roughness: 1, normalScale: 1, occlusionStrength: 1 };
const KINDS: Record<string, Partial<Material>> = {
  MeshStandardMaterial: {},
  MeshPhysicalMaterial: { extensions: { KHR_materials_clearcoat: { clearcoatFactor: 1 } } },
  MeshBasicMaterial: { selfIllumination: 1 },
};

/** White, and all of it under the primary colour. */
const square = (material: Partial<Material> = {}) => {
  const misc = createMapRef('mask.png', { embedded: solidPng(255, 0, 0), isCoverage: true });
  return shapeBin('plane', { diffuse: [1, 1, 1], pbr, maps: { misc }, ...material }, (model) => (model.paint = PAINT));
};

test.each([
  ['BinLoader', 'MeshPhysicalMaterial', 'bin'],
  ['liveryPlugin', 'MeshStandardMaterial', 'glb'],
  ['liveryPlugin', 'MeshBasicMaterial', 'glb'],
  ['prepareLiveries', 'MeshPhysicalMaterial', 'glb'],
])('%s gives clones and instances of one %s their own liveries, at no cost', async (loader, type, format) => {
  const folder = projectWith({ 'fleet.js': FLEET, 'a.bin': square(KINDS[type]), 'a.bin.drydock.json': RECIPE });
  await convert(`${folder}/a.bin`, `${folder}/b.${format}`);
  const { page, said } = await openPlainPage(browser, folder);
  const fleet = await page.evaluate<Fleet>(
    `import('/fleet.js').then((it) => it.paintFleet('${loader}', 'b.${format}'))`,
  );
  expect([fleet.type, fleet.names, said]).toEqual([type, ['Blue'], []]);
  // Four clones, an InstancedMesh of one, and one of three.
  const [lime, orange, magenta, yellow, white] = [
    [0, 255, 0],
    [255, 128, 0],
    [255, 0, 255],
    [255, 255, 0],
    [255, 255, 255],
  ];
  expectColour(fleet.first.flat(), Array(8).fill(RED).flat());
  expectColour(fleet.painted.flat(), [BLUE, lime, orange, RED, RED, BLUE, magenta, RED].flat());
  expectColour(
    fleet.later.flat(),
    [white, lime, orange, RED, RED, yellow, yellow, yellow, BLUE, BLUE.toReversed()].flat(),
  );
  expect(fleet.after).toEqual({ ...fleet.before, materials: 1 });
});

test("the manual's examples for a GLB run", async () => {
  const code = EXAMPLES.filter((each) => each.includes('GLTFLoader'));
  const folder = projectWith({
    'a.bin': square(),
    'a.bin.drydock.json': RECIPE,
    ...Object.fromEntries(code.map((each, at) => [`${at}.js`, each])),
  });
  await convert(`${folder}/a.bin`, `${folder}/ship.glb`);
  const { page, said } = await openPlainPage(browser, folder);
  for (const at of code.keys()) await page.evaluate(`import('/${at}.js')`);
  expect(said).toEqual(
    code.flatMap((each) => [...each.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, line]) => line)),
  );
});

test('a slip is an error that says what to do', async () => {
  const { scene } = await new BinLoader().parseAsync(shapeBin('plane', {}, (model) => (model.paint = PAINT)));
  const { geometry, material } = scene.children[0] as Mesh;
  expect(() => setLivery(scene, 'blue')).toThrow(/there is no livery "blue": the model has "Blue"/);
  expect(() => setLivery(scene, 'Blue', 0)).toThrow('there is no InstancedMesh');
  expect(() => setLivery(new InstancedMesh(geometry, material, 2), 'Blue', 2)).toThrow('has room for 2');
  const unprepared = new MeshBasicMaterial({ userData: { gltfExtensions: { DRYDOCK_livery: {} } } });
  expect(() => setLivery(new Mesh(geometry, unprepared), { dirt: 1 })).toThrow('loader.register(liveryPlugin)');
});
