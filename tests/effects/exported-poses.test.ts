import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { floats, gltfOf } from '../support/amended-gltf.ts';
import { launchChromium } from '../support/chromium.ts';
import { drydock, REPOSITORY } from '../support/cli.ts';
import { useDrawing } from '../support/drawing.ts';
import { tempFolder } from '../support/files.ts';
import { expectColour, readPicture } from '../support/pictures.ts';

const draw = useDrawing();

/** It shows the normal. Its own `bindMatrix` must not be taken for that of three.js. */
const FX = `float4x4 wvp : WorldViewProjection; float4x4 world : World; float bindMatrix = 0.5;
  void v(inout float4 at : POSITION, float3 normal : NORMAL, out float3 seen : TEXCOORD0) {
    at = mul(at, wvp);
    seen = mul(normal, (float3x3)world) * bindMatrix + 0.5;
  }
  float4 p(float3 seen : TEXCOORD0) : COLOR { return float4(seen, 1); }
  technique t { pass p0 { VertexShader = compile vs_2_0 v(); PixelShader = compile ps_2_0 p(); } }`;

const each = (type: string, ...values: number[]) => floats(type, ...[0, 1, 2, 3].flatMap(() => values));
const QUARTER = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
/** A square about the origin. Its morph moves it 3 along x and tips its normal that way, and its joint turns x to y. */
const MODEL = gltfOf({
  scenes: [{ nodes: [0, 1] }],
  nodes: [{ mesh: 0, skin: 0 }, { rotation: QUARTER }],
  skins: [{ joints: [1] }],
  meshes: [
    {
      weights: [1],
      primitives: [
        {
          mode: 5,
          attributes: {
            POSITION: floats('VEC3', -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0),
            NORMAL: each('VEC3', 0, 0, 1),
            JOINTS_0: { type: 'VEC4', values: new Uint8Array(16) },
            WEIGHTS_0: each('VEC4', 1, 0, 0, 0),
          },
          targets: [{ POSITION: each('VEC3', 3, 0, 0), NORMAL: each('VEC3', 1, 0, 0) }],
        },
      ],
    },
  ],
});
const [TIPPED, FACING] = [
  [128, 218, 218],
  [128, 128, 255],
];

test('an exported effect follows a skin, a morph and instances, as the preview does', async () => {
  const files = { 'a.fx': FX, 'a.gltf': MODEL };
  expectColour((await draw('a.gltf', { files, effect: 'a.fx' })).at(), TIPPED);

  const folder = tempFolder(files);
  await drydock(['effect', 'export', 'a.fx', '-o', '.'], folder);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.route('**/*', (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    if (name !== '')
      return route.fulfill({ path: join(name.startsWith('three/') ? `${REPOSITORY}/node_modules` : folder, name) });
    const body = '<script type="importmap">{"imports": {"three": "/three/build/three.module.js"}}</script>';
    return route.fulfill({ contentType: 'text/html', body });
  });
  await page.goto('http://localhost/');
  const png = await page.evaluate<string>(`(async () => {
    const [THREE, { createMaterials }] = [await import('three'), await import('/a.js')];
    const { GLTFLoader } = await import('/three/examples/jsm/loaders/GLTFLoader.js');
    const { scene } = await new GLTFLoader().loadAsync('/a.gltf');
    const [material] = createMaterials();
    scene.traverse((object) => object.isMesh && (object.material = material));
    const square = new THREE.PlaneGeometry(2, 2);
    const copies = new THREE.InstancedMesh(square, material, 1);
    copies.setMatrixAt(0, new THREE.Matrix4().makeTranslation(-3, 0, 0));
    scene.add(new THREE.Mesh(square, material).translateY(-3), copies);
    const renderer = new THREE.WebGLRenderer();
    renderer.render(scene, new THREE.OrthographicCamera(-5, 5, 5, -5, -1, 1));
    return renderer.domElement.toDataURL();
  })()`);
  const picture = readPicture(Buffer.from(png.split(',')[1], 'base64'));
  expectColour(picture.at(0.5, 0.2), TIPPED);
  expectColour(picture.at(0.5, 0.8), FACING);
  expectColour(picture.at(0.2, 0.5), FACING);
  expect(picture.at(0.5, 0.5)).toEqual([0, 0, 0]);
});
