import { describe, expect, test } from 'vitest';
import { MODEL_EXTENSIONS } from '../../core/formats/model-formats.ts';
import { openModel, type ModelRequest } from '../../pipeline/open/open-model.ts';
import { texturedSquareAse } from '../support/ase.ts';
import { memoryFiles, refusal, type Contents } from '../support/files.ts';

const ART = '/home/artist/game/art';
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n';

type Reach = Pick<ModelRequest, 'root' | 'folder'>;

/** Opens the first of the files, whose paths start from the art folder. */
async function open(contents: Contents, empty: string[], reach: Reach = {}) {
  const entries = [...Object.entries(contents), ...empty.map((path) => [path, ''] as const)];
  const files = memoryFiles(Object.fromEntries(entries.map(([path, content]) => [`${ART}/${path}`, content])));
  const { model, diagnostics } = await openModel(
    { origin: 'disk', path: `${ART}/${entries[0][0]}`, choices: [], ...reach },
    files,
  );
  const short = (text: string) => text.replaceAll(`${ART}/`, '');
  const found = model.materials[0].maps.diffuse?.found;
  return { found: found && short(found), warnings: diagnostics.map(({ message }) => short(message)) };
}

const openTank = (asked: string, others: string[], reach?: Reach) =>
  open({ 'tank/tank.ase': texturedSquareAse(asked) }, others, reach);

describe('an opened folder', () => {
  test('does not hide the maps above it', async () => {
    const { found } = await openTank('../skins/hull.png', ['skins/hull.png'], { folder: `${ART}/tank` });
    expect(found).toBe('skins/hull.png');
  });

  test('is searched after all that the model would find alone', async () => {
    const folder = `${ART}/tank`;
    expect((await openTank('hull.png', ['tank/a/b/hull.png'])).found).toBeNull();
    expect((await openTank('hull.png', ['tank/a/b/hull.png'], { folder })).found).toBe('tank/a/b/hull.png');
    expect((await openTank('hull.png', ['tank/a/b/hull.png', 'hull.tga'], { folder })).found).toBe('hull.tga');
  });

  test('gives the namesake whose folders fit the stored path', async () => {
    const { found } = await openTank('C:\\red\\hull.png', ['lib/blue/hull.png', 'lib/red/hull.png'], { folder: ART });
    expect(found).toBe('lib/red/hull.png');
  });
});

describe.each([{ root: ART }, { folder: ART }])('with %j', (reach) => {
  test.each([
    ['diffuse.png', 'ship/diffuse.png', 'ship/ship.obj'],
    ['textures/diffuse.png', 'ship/textures/diffuse.png', 'ship/ship.obj'],
    ['diffuse.png', 'tank/ship/diffuse.png', 'tank/ship/ship.obj'],
    ['diffuse.png', 'textures/diffuse.png', 'ship.obj'],
    ['diffuse.png', 'diffuse.png', 'ship.obj'],
  ])('%s is not taken from %s, beside %s', async (asked, image, owner) => {
    expect(await openTank(asked, [image, owner], reach)).toEqual({
      found: null,
      warnings: [`the diffuse map "${asked}" was not found: ${image} is there, but lies with ship.obj`],
    });
  });

  test.each([
    ['diffuse.png', 'shared/metal/diffuse.png', ['ship/ship.obj', 'ship/diffuse.png', 'crate.obj']],
    ['diffuse.png', 'textures/diffuse.png', ['ship/ship.obj', 'export.glb']],
    ['diffuse.png', 'tank/textures/diffuse.png', ['tank/jeep.obj']],
    ['diffuse.png', 'textures/diffuse.png', ['tank.fbx']],
    ['tank_d.png', 'textures/tank_d.png', ['crate.obj']],
    ['../ship/diffuse.png', 'ship/diffuse.png', ['ship/ship.obj']],
    ['D:\\ship\\diffuse.png', 'fleet/ship/diffuse.png', ['fleet/ship/ship.obj']],
  ])('%s is taken from %s, among %j', async (asked, image, others) => {
    expect(await openTank(asked, [image, ...others], reach)).toEqual({ found: image, warnings: [] });
  });

  test("another model's material library is only suggested", async () => {
    const { warnings } = await open(
      { 'tank/model.obj': `mtllib model.mtl\n${TRIANGLE}` },
      ['ship/model.obj', 'ship/model.mtl'],
      reach,
    );
    expect(warnings).toEqual([
      'the material library "model.mtl" was not found: ship/model.mtl is there, but lies with model.obj',
    ]);
  });

  test('a library that is borrowed by its path brings its maps', async () => {
    const contents = {
      'tank/tank.obj': `mtllib ../ship/ship.mtl\n${TRIANGLE}`,
      'ship/ship.mtl': 'newmtl m\nmap_Kd diffuse.png',
    };
    expect((await open(contents, ['ship/ship.obj', 'ship/diffuse.png'], reach)).found).toBe('ship/diffuse.png');
  });

  test("another model's buffer is only suggested", async () => {
    const gltf = JSON.stringify({ asset: { version: '2.0' }, buffers: [{ uri: 'scene.bin', byteLength: 4 }] });
    const { message } = await refusal(
      open({ 'tank/scene.gltf': gltf, 'ship/scene.bin': 'four' }, ['ship/scene.gltf'], reach),
    );
    expect(message).toBe(
      `the buffer "scene.bin" was not found: ${ART}/ship/scene.bin is there, but lies with scene.gltf`,
    );
  });
});

test("an OGRE mesh takes another's texture only along with its script", async () => {
  const vertices = ['x="0" y="0"', 'x="1" y="0"', 'x="0" y="1"'].map(
    (at) => `<vertex><position ${at} z="0"/></vertex>`,
  );
  const mesh = `<mesh><submeshes><submesh material="m" usesharedvertices="false"><faces><face v1="0" v2="1" v3="2"/></faces>
    <geometry vertexcount="3"><vertexbuffer positions="true">${vertices.join('')}</vertexbuffer></geometry></submesh></submeshes></mesh>`;
  const script = 'material m\n{\ntechnique\n{\npass\n{\ntexture_unit\n{\ntexture diffuse.png\n}\n}\n}\n}';
  const foundWith = async (path: string) =>
    (await open({ 'tank/tank.mesh.xml': mesh, [path]: script }, ['ship/ship.mesh', 'ship/diffuse.png'])).found;
  expect(await foundWith('tank/tank.material')).toBeNull();
  expect(await foundWith('ship/ship.material')).toBe('ship/diffuse.png');
});

test('every format owns its folder, but for those that name no maps or have an extension that others use', async () => {
  const found = await Promise.all(
    MODEL_EXTENSIONS.map(
      async (extension) => (await openTank('a.png', ['ship/a.png', `ship/ship.${extension}`], { root: ART })).found,
    ),
  );
  expect(MODEL_EXTENSIONS.filter((_, at) => found[at]).sort()).toEqual(['bin', 'bmesh', 'lua', 'stl']);
});
