import { afterAll, expect, test } from 'vitest';
import { createMapRef, type Material } from '../../core/model/material.ts';
import { convert } from '../../pipeline/index.ts';
import { projectWith } from '../library/consumer.ts';
import { openPlainPage } from '../library/plain-page.ts';
import { shapeBin } from '../support/built-models.ts';
import { launchChromium } from '../support/chromium.ts';
import { expectColour, makePng } from '../support/pictures.ts';

const browser = await launchChromium();
afterAll(() => browser.close());

/** Gives the pixels of a lit square, one for each texel, painted as `how` says. */
const PAGE = `
  import * as THREE from 'three';
  import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
  import { liveryPlugin, prepareLiveries, setLivery } from 'drydock/three';
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(16, 16);
  export async function draw(how) {
    const loader = new GLTFLoader();
    const gltf = await (how === 'plugin' ? loader.register(liveryPlugin) : loader).loadAsync('a.glb');
    const mesh = gltf.scene.getObjectByProperty('isMesh', true);
    if (how === 'prepared') await prepareLiveries(gltf);
    if (how === 'variant') {
      const [{ material }] = mesh.userData.gltfExtensions.KHR_materials_variants.mappings;
      mesh.material = await gltf.parser.getDependency('material', material);
      gltf.parser.assignFinalMaterial(mesh);
    } else setLivery(gltf.scene, 'Mud');
    const sun = new THREE.DirectionalLight('white', 2);
    sun.position.set(0, 1, 2);
    const { min, max } = new THREE.Box3().setFromObject(mesh);
    renderer.render(new THREE.Scene().add(gltf.scene, sun), new THREE.OrthographicCamera(min.x, max.x, max.y, min.y, -1, 1));
    const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * 16 * 16)];
    gl.readPixels(0, 0, 16, 16, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...pixels];
  }`;

const mapOf = (name: string, colourAt: (x: number, y: number) => number[]) =>
  createMapRef(name, { embedded: makePng(16, 16, colourAt), isPixelated: true });

const MUD = { name: 'Mud', primary: [30, 170, 60], secondary: [240, 200, 20], dirt: 0.8, dirtColor: [90, 60, 30] };
const pbr = { metalness: 0.7, roughness: 0.5, normalScale: 1, occlusionStrength: 1 };

test.each<[string, Partial<Material>, boolean]>([
  ['metal under a made mask, with vertex colours', { pbr, diffuse: [1, 0.9, 0.8], usesVertexColours: true }, true],
  ["a glowing ship material under an artist's mask", { selfIllumination: 0.4, emissive: [0.2, 0, 0.1] }, false],
])('setLivery draws %s within 2 of its painted variant, in every pixel', async (_, material, isCoverage) => {
  const maps = {
    diffuse: mapOf('base.png', (x, y) => [255 - 4 * x, 250 - 8 * y, 200]),
    misc: { ...mapOf('mask.png', (x, y) => [x < 8 ? 32 * x : 0, x < 8 ? 0 : 17 * x, 17 * y]), isCoverage },
  };
  const folder = projectWith({
    'page.js': PAGE,
    'a.bin': shapeBin('plane', { ...material, maps }, ({ mesh }) => (mesh.colours = mesh.positions.map(() => 0.8))),
    'a.bin.drydock.json': JSON.stringify({ version: 1, settings: { liveries: [MUD] } }),
  });
  await convert(`${folder}/a.bin`, `${folder}/a.glb`);
  const { page, said } = await openPlainPage(browser, folder);
  const draw = (how: string) => page.evaluate<number[]>(`import('/page.js').then(({ draw }) => draw('${how}'))`);
  const variant = await draw('variant');
  for (const how of ['plugin', 'prepared']) expectColour(await draw(how), variant, 2);
  expect([new Set(variant).size > 50, said]).toEqual([true, []]);
});
