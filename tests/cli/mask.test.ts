import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { check, convert, mask, open } from '../../pipeline/index.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { dataUri, gltf, textured } from '../support/gltf.ts';
import { highPlateObj, plateObj, smallBake } from '../support/high-to-low.ts';
import { expectColour, makePng, readPicture } from '../support/pictures.ts';

const [TEAL, SAND] = [
  [20, 110, 120],
  [200, 170, 90],
] as const;
const halves = (left: readonly number[], right: readonly number[]) =>
  makePng(32, 32, (x) => [...(x < 16 ? left : right)]);
const TANK = gltf(
  textured({ name: 'Hull', pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }, dataUri(halves(TEAL, SAND))),
);

function yard() {
  const folder = tempFolder({ 'tank.gltf': TANK });
  const read = (name: string) => readFileSync(`${folder}/${name}`);
  const sidesOf = (name: string) => [0.25, 0.75].map((across) => readPicture(read(name)).at(across));
  return { folder, model: `${folder}/tank.gltf`, read, sidesOf };
}

test('the command writes the mask, the neutral base colour and the shaders', async () => {
  const { folder, sidesOf } = yard();
  const run = await drydock(['mask', 'tank.gltf', '-o', 'out/', '--secondary-from', TEAL.join()], folder);
  expect([run.status, run.stderr]).toEqual([0, '']);
  expect(readdirSync(`${folder}/out`).sort()).toEqual([
    'tank.livery.gdshader',
    'tank.livery.unity.hlsl',
    'tank.livery.unreal.hlsl',
    'tank.neutral.png',
    'tank_misc.png',
  ]);
  expect(sidesOf('out/tank_misc.png').flat()).toEqual([0, 255, 0, 0, 0, 0]);
  expectColour(sidesOf('out/tank.neutral.png')[0], [245, 245, 245], 10);
  expectColour(sidesOf('out/tank.neutral.png')[1], [...SAND]);
});

test('a region is found in the baked colour, as it is in an export', async () => {
  const folder = tempFolder({
    'a.obj': plateObj(),
    'a.obj.drydock.json': smallBake({ ao: true, kinds: ['diffuse'], high: 'sculpt.obj' }),
    'sculpt.obj': highPlateObj(0, { head: 'mtllib sculpt.mtl\nusemtl skin\n' }),
    'sculpt.mtl': 'newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n',
    'skin.png': halves(TEAL, SAND),
  });
  for (const line of ['mask a.obj -o out/mask.png', 'convert a.obj -o out/a.bin'])
    await drydock([...line.split(' '), '--primary-from', TEAL.join()], folder);
  const [saved, exported] = ['mask', 'a.paint.0'].map((name) => readPicture(readFileSync(`${folder}/out/${name}.png`)));
  expect([saved.at(0.25), saved.at(0.75)].flat()).toEqual([255, 0, 0, 0, 0, 0]);
  expect(saved.data).toEqual(exported.data);
});

test('a region of no known form is wrong usage, and the forms are shown', async () => {
  const { status, stderr } = await drydock(['convert', 'a.obj', '-o', 'a.glb', '--primary-from', 'Hull']);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/--primary-from.*R,G,B.*material:NAME/)]);
  await expect(convert('a.obj', 'a.glb', { unpainted: [[1, 2, 300]] })).rejects.toMatchObject({ code: 'usage' });
});

test('a mask beside the model is its misc map, but no input to the next until it is edited', async () => {
  const { folder, model, read, sidesOf } = yard();
  const before = await convert(model, `${folder}/before/tank.bin`, { primaryFrom: SAND, embed: true });
  await mask(model, `${folder}/`, { primaryFrom: TEAL });
  const { maps } = (await open(model)).materials[0];
  expect([Object.keys(maps), maps.misc?.found]).toEqual([['diffuse', 'misc'], `${folder}/tank_misc.png`]);
  const after = await convert(model, `${folder}/after/tank.bin`, { primaryFrom: SAND, embed: true });
  expect(readFileSync(after.written[0]).equals(readFileSync(before.written[0]))).toBe(true);
  await mask(model, `${folder}/`, { primaryFrom: SAND });
  expect(sidesOf('tank_misc.png').flat()).toEqual([0, 0, 0, 255, 0, 0]);

  const finished = Buffer.from(halves([0, 255, 0], [0, 0, 0]));
  writeFiles(folder, { 'tank_misc.png': finished });
  await expect(mask(model, `${folder}/`, { primaryFrom: SAND })).rejects.toThrow('overwrite this input');
  expect(read('tank_misc.png').equals(finished)).toBe(true);
  await mask(model, `${folder}/out/final.png`, { whiten: true });
  expect(sidesOf('out/final.png').flat()).toEqual([0, 255, 0, 0, 0, 0]);
  expectColour(sidesOf('out/final.neutral.png')[0], [245, 245, 245], 10);
});

test('an edited mask in another folder is replaced only by force', async () => {
  const { folder, model } = yard();
  writeFiles(folder, { 'out/tank_misc.png': halves(TEAL, TEAL) });
  await expect(mask(model, `${folder}/out`, { primaryFrom: TEAL })).rejects.toThrow('--force');
  await mask(model, `${folder}/out`, { primaryFrom: TEAL, force: true });
});

test('a plain material gets a mask to paint on, and one that a region splits gets names that are not found', async () => {
  const square = (name: string) => `o ${name}\nusemtl paint\nf 1/1 2/2 3/3\n`;
  const folder = tempFolder({
    'cart.obj': `mtllib cart.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n${square('a')}${square('b')}`,
    'cart.mtl': 'newmtl paint\nKd 0 0.5 0.5\n',
  });
  const whole = await mask(`${folder}/cart.obj`, `${folder}/whole`, { primaryFrom: 'material:paint' });
  expect([readPicture(readFileSync(whole.written[0])).width, basename(whole.written[0])]).toEqual([
    1024,
    'cart_misc.png',
  ]);
  const split = await mask(`${folder}/cart.obj`, `${folder}/split`, { primaryFrom: 'object:b' });
  expect(split.written.filter((path) => path.includes('_misc'))).toEqual([]);
  expect(split.notes.join()).toContain('exported model');
});

test('colours without a mask are a warning, and make no export out of date', async () => {
  const { folder, model } = yard();
  const run = (options: object) => convert(model, `${folder}/build/`, options);
  expect((await run({ primary: TEAL })).diagnostics).toMatchObject([
    { message: expect.stringMatching(/no mask.*--primary-from/) },
  ]);
  expect((await run({ primary: SAND })).upToDate).toHaveLength(1);
  expect((await run({ primary: SAND, primaryFrom: TEAL })).converted).toMatchObject([{ diagnostics: [] }]);
  expect((await run({ primary: SAND, primaryFrom: TEAL })).upToDate).toHaveLength(1);
  expect((await run({ primary: TEAL, primaryFrom: TEAL })).converted).toHaveLength(1);
  expect((await run({ primary: TEAL, primaryFrom: SAND })).converted).toHaveLength(1);
  await expect(mask(model, `${folder}/masks/`)).rejects.toThrow(/no mask.*--primary-from/);
});

test('check warns of a region that matches nothing', async () => {
  const { folder, model } = yard();
  const settings = { primaryFrom: ['material:Hul', TEAL], autoDirt: true };
  writeFiles(folder, { 'tank.gltf.drydock.json': JSON.stringify({ version: 1, settings }) });
  const [{ diagnostics }] = await check(model);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    expect.stringMatching(/"material:Hul" matches nothing.*Hull/),
  ]);
});
