import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.ts';
import { drydock, REPOSITORY } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { expectColour, makePng, readPicture } from '../support/pictures.ts';
import { flatEffect, TEXTURED_EFFECT } from './flat-effect.ts';
import { ogreMesh } from './ogre-mesh.ts';

const BROKEN = 'm44 op, va0, vc0\nmov oc, ft3\n';

test('render takes an effect, its values and its textures, which stand upright and are used as stored', async () => {
  const folder = tempFolder({
    'a.agal': TEXTURED_EFFECT,
    'a.png': makePng(2, 2, (x, y) => (x + y === 0 ? [200, 100, 50] : [0, 0, 0])),
  });
  const line =
    'render shape:plane -o out.png --size 32x32 --camera front --effect a.agal --set fc0=0.5,1 --map fs0=a.png --set fc9=1';
  expect(await drydock(line.split(' '), folder)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('"fc9" is set, but'),
  });
  const picture = readPicture(readFileSync(`${folder}/out.png`));
  expectColour([...picture.at(0.35, 0.35), ...picture.at(0.35, 0.65)], [100, 100, 50, 0, 0, 0]);
});

test('a broken effect fails check, render and export, on its line', async () => {
  const folder = tempFolder({ 'good.agal': flatEffect(1), 'bad.agal': BROKEN });
  expect(JSON.parse((await drydock(['check', '.', '--json'], folder)).stdout)).toMatchObject([
    { ok: false, diagnostics: [{ line: 2 }] },
    { ok: true },
  ]);
  for (const line of ['render shape:cube -o a.png --effect bad.agal', 'effect export bad.agal -o out']) {
    expect(await drydock(line.split(' '), folder)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^bad.agal:2:/),
    });
  }
  expect((await drydock('effect export good.agal#other -o out'.split(' '), folder)).stderr).toContain(
    'no effect "other"',
  );
  expect(readdirSync(folder)).toHaveLength(2);
});

test('an exported module draws in a plain three.js page, and holds no local path', async () => {
  const folder = tempFolder({ "it's <b>.agal": TEXTURED_EFFECT });
  await drydock(['effect', 'export', "it's <b>.agal", '-o', 'out'], folder);
  expect(readdirSync(`${folder}/out`)).toEqual(['it_s_b_.js', 'it_s_b_.main.frag', 'it_s_b_.main.vert']);
  expect(readFileSync(`${folder}/out/it_s_b_.main.vert`, 'utf8')).toMatch(/^#version 300 es\n/);
  expect(readFileSync(`${folder}/out/it_s_b_.js`, 'utf8')).not.toContain(folder);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.route('**/*', (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    if (name !== '')
      return route.fulfill({
        path: name.startsWith('three') ? join(REPOSITORY, 'node_modules/three/build', name) : `${folder}/out/${name}`,
      });
    return route.fulfill({
      contentType: 'text/html',
      body: '<script type="importmap">{"imports": {"three": "/three.module.js"}}</script>',
    });
  });
  await page.goto('http://localhost/');
  const png = await page.evaluate<string>(`(async () => {
    const [THREE, { createMaterials }] = [await import('three'), await import('/it_s_b_.js')];
    const renderer = new THREE.WebGLRenderer();
    const camera = new THREE.PerspectiveCamera(50, 2).translateZ(4);
    const [material] = createMaterials({ values: { fc0: [0.2, 0.4, 0.6] } });
    renderer.render(new THREE.Mesh(new THREE.SphereGeometry(), material).translateX(2), camera);
    return renderer.domElement.toDataURL();
  })()`);
  const picture = readPicture(Buffer.from(png.split(',')[1], 'base64'));
  expect([picture.at(0.78, 0.5), picture.at(0.5, 0.5)]).toEqual([
    [51, 102, 153],
    [0, 0, 0],
  ]);
});

test("check reports the faults of a mesh's own materials", async () => {
  const { stderr } = await drydock(['check', 'a.mesh.xml'], tempFolder(ogreMesh('gl_FragColor = nothing;')));
  expect(stderr).toMatch(/f\.glsl:1:\d+: warning: .*'nothing'/);
});
