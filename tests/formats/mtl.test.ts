import { expect, test } from 'vitest';
import { srgbToLinear } from '../../core/model/colour.ts';
import { openInMemory } from '../support/files.ts';
import { messagesOf } from '../support/models.ts';

const BLENDER = "# Blender 3.4.1 MTL File: 'None'\n# www.blender.org\n";
const OLD_BLENDER = "# Blender MTL File: 'None'\n# Material Count: 1\n";
const TRIANGLE = 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n';

const open = (lines: string, heading = '', objHeading = '') =>
  openInMemory({ '/art/a.obj': objHeading + TRIANGLE, '/art/a.mtl': `${heading}newmtl m\n${lines}\n` });
const read = async (...texts: Parameters<typeof open>) => (await open(...texts)).model.materials[0];
const near = (value: number) => expect.closeTo(value, 5);

test("Blender's colours are linear, and those of others are not", async () => {
  for (const heading of [BLENDER, OLD_BLENDER]) {
    const { diffuse, emissive } = await read('Kd 0.5 0.2 0.05\nKe 4 0 0', heading);
    expect([...diffuse, ...emissive].map(srgbToLinear)).toEqual([0.5, 0.2, 0.05, 4, 0, 0].map(near));
  }
  const other = await read('Kd 0.5 0.2 0.05', '# Exported from blender_car.max\n');
  expect([other.diffuse, other.pbr]).toEqual([[0.5, 0.2, 0.05], undefined]);
});

test.each([
  ['Pr 0.15\nPm 1', '', '', 0.15, 1],
  ['adobe_roughness 0.3\nadobe_metallic 0.5', '', '', 0.3, 0.5],
  ['Ns 30\nPm 1', '', '', 0.5, 1],
  ['Ns 250\nKa 1 1 1\nillum 2', BLENDER, '', 0.5, 0],
  ['Ns 640\nKa 0.7 0.7 0.7\nillum 3', BLENDER, '', 0.2, 0.7],
  ['Ns 225', OLD_BLENDER, "# Blender v2.93.1 OBJ File: ''\n", 0.5, 0],
])('%j gives a roughness and a metalness', async (lines, heading, objHeading, roughness, metalness) => {
  expect((await read(lines, heading, objHeading)).pbr).toMatchObject({ roughness: near(roughness), metalness });
});

test('before Blender 2.8, a mirror is no metal', async () => {
  expect((await read('Ka 1 1 1\nillum 3', OLD_BLENDER, '# Blender v2.79 (sub 0) OBJ File\n')).pbr).toBeUndefined();
});

test.each([
  ['map_Pr r.png\nmap_Pm m.png', '', undefined],
  ['map_Ns r.png\nrefl m.png', BLENDER, undefined],
  ['map_Ns r.png\nmap_refl m.png', BLENDER, undefined],
  ['adobe_map_roughness r.png\nadobe_map_metallic m.png', '', undefined],
  ['map_Ns r.png\nmap_Pm m.png', '', true],
])('the maps of %j take the place of their values', async (lines, heading, isInverted) => {
  const material = await read(`Kd 0.8 0.8 0.8\nKe 0 0 0\nPm 0\nmap_Kd c.png\nmap_Ke e.png\n${lines}`, heading);
  expect(material).toMatchObject({
    diffuse: [1, 1, 1],
    emissive: [1, 1, 1],
    pbr: { roughness: 1, metalness: 1 },
    maps: { roughness: { asked: 'r.png' }, metalness: { asked: 'm.png' } },
  });
  expect(material.maps.roughness!.isInverted).toBe(isInverted);
});

test('a packed map gives each slot its channel', async () => {
  expect((await read('map_ORM p.png')).maps).toMatchObject({
    ao: { swizzle: 'rrr1' },
    roughness: { swizzle: 'ggg1' },
    metalness: { swizzle: 'bbb1' },
  });
});

test.each([
  ['d 0.3', 0.3],
  ['d -halo 0.3', 0.3],
  ['Tr 0.7', 0.3],
  ['Tr 0.7 0.7 0.7', 0.3],
  ['d 0.3\nTr 0.3', 0.3],
  ['d 0.3\nTr 0.7\nTf 0.3 0.3 0.3', 0.3],
  ['illum 4\nTf 0.3 0.3 0.3', 0.3],
  ['illum 4\nTf 1 1 1', 1],
  ['Tf 0 0 0', 1],
  ['Tr 1', 1],
  ['d 1\nTr 1', 1],
  ['d 0\nTr 0', 1],
  ['d 0\nTr 1', 0],
  ['d 0\nmap_d mask.png', 1],
])('%j is an opacity of %d', async (lines, opacity) => {
  expect(await read(lines)).toMatchObject({ opacity: near(opacity), alphaMode: opacity < 1 ? 'blend' : 'mask' });
});

test('map_Tr is opacity the other way round', async () => {
  expect((await read('map_Tr t.png')).maps.opacity).toMatchObject({ asked: 't.png', isInverted: true });
});

test("Blender's further inputs become glTF's extensions, unless they are at their defaults", async () => {
  const lines = 'Ks 0.25 0.25 0.25\nNi 1.33\nPs 0.5\nPc 1\nPcr 0.1\naniso 0.4\nanisor 0.25\nTf 0.9 0.9 0.9';
  expect((await read(lines, BLENDER)).extensions).toEqual({
    KHR_materials_specular: { specularFactor: 0.5 },
    KHR_materials_ior: { ior: 1.33 },
    KHR_materials_sheen: { sheenColorFactor: [0.5, 0.5, 0.5], sheenRoughnessFactor: 0.5 },
    KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.1 },
    KHR_materials_anisotropy: { anisotropyStrength: 0.4, anisotropyRotation: Math.PI / 2 },
    KHR_materials_transmission: { transmissionFactor: near(0.9) },
  });
  expect((await read('Ks 0.5 0.5 0.5\nNi 1.45\nPs 0\nPc 0\nPcr 0.03\naniso 0', BLENDER)).extensions).toBeUndefined();
});

test('what a used material loses is named', async () => {
  const lines = 'Kd spectral a.rfl\ndisp h.png\nrefl -type sphere sky.png\ndecal sign.png\nnewmtl unused\ndisp x.png';
  expect(messagesOf(await open(lines)).map((message) => /: (.*) is left out/.exec(message)![1])).toEqual([
    'the map "h.png"',
    'the map "sky.png"',
    'the map "sign.png"',
    '"kd spectral"',
  ]);
});

test('a line of a library may go on in the next, but a path may end in a backslash', async () => {
  expect(await read('Kd 1\\\n 0.5 \\  \r\n0\nmap_Ks .\\\nmap_Kd -s 2\\\n3 \\\n a.png')).toMatchObject({
    diffuse: [1, 0.5, 0],
    maps: { diffuse: { asked: 'a.png', transform: [2, 0, 0, 0, 3, 0] } },
  });
});
