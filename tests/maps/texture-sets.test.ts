import { WebIO } from '@gltf-transform/core';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import type { MapChoice } from '../../core/maps/map-choice.ts';
import { mapsOf, type Material } from '../../core/model/material.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { modelFor, openModel } from '../../pipeline/open/open-model.ts';
import { memoryFiles, tempFolder, type Contents } from '../support/files.ts';
import { exported, validationErrors } from '../support/glb.ts';
import { solidPng } from '../support/pictures.ts';
import { domePng } from './dome.ts';

const FOLDER = '/home/artist/art/props';
const objOf = (materials: string[]) =>
  `mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n${materials.map((name) => `usemtl ${name}\nf 1/1 2/2 3/3\n`).join('')}`;

/** A model whose materials have these statements, among these files. A tilde stands for a space. */
async function opened(
  names: string,
  materials: Record<string, string> = { Wood: '' },
  choices: MapChoice[] = [],
  model = 'Crate.obj',
) {
  const contents = {
    [model]: objOf(Object.keys(materials)),
    'm.mtl': Object.entries(materials)
      .map(([name, lines]) => `newmtl ${name}\nKd 0.5 0.5 0.5\n${lines}\n`)
      .join(''),
    ...Object.fromEntries(
      names.split(' ').map((name) => [/\.[a-z]+$/.test(name) ? name.replaceAll('~', ' ') : `${name}.png`, '']),
    ),
  };
  const files = memoryFiles(
    Object.fromEntries(Object.entries(contents).map(([name, text]) => [`${FOLDER}/${name}`, text])),
  );
  return openModel({ origin: 'disk', path: `${FOLDER}/${model}`, choices }, files);
}

const open = async (...args: Parameters<typeof opened>) => (await opened(...args)).model.materials;

/** A channel follows a colon, and a minus marks what is inverted or has green down. */
const listed = (material: Material) =>
  mapsOf(material)
    .map(([slot, { asked, swizzle, isInverted, isGreenDown }]) => {
      const sign = isInverted || isGreenDown ? '-' : '';
      return `${slot}=${sign}${asked.replace(/.*\/|\.\w+$/g, '')}${swizzle === 'rgba' ? '' : `:${swizzle[0]}`}`;
    })
    .join(' ');

test.each([
  [
    'Crate_Wood_*',
    'BaseColor Normal OcclusionRoughnessMetallic',
    'diffuse=BaseColor ao=OcclusionRoughnessMetallic normal=Normal metalrough=OcclusionRoughnessMetallic',
  ],
  [
    'Crate_Wood_*',
    'AlbedoTransparency MetallicSmoothness',
    'diffuse=AlbedoTransparency roughness=-MetallicSmoothness:a metalness=MetallicSmoothness:r',
  ],
  ['Crate_Wood_*', 'BaseMap MaskMap', 'diffuse=BaseMap ao=MaskMap:g roughness=-MaskMap:a metalness=MaskMap:r'],
  [
    'textures/Wood_*',
    'Base_Color Height Mixed_AO Normal Normal_DirectX Roughness',
    'diffuse=Base_Color ao=Mixed_AO normal=-Normal_DirectX roughness=Roughness',
  ],
  [
    'CRATE_WOOD_*',
    'ALBEDO EMISSIVE OPACITY METALLIC NORMAL_OPENGL',
    'diffuse=ALBEDO normal=NORMAL_OPENGL emissive=EMISSIVE opacity=OPACITY metalness=METALLIC',
  ],
  ['textures/wood_*_2k', 'diff nor_dx nor_gl arm rough ao', 'diffuse=diff ao=arm normal=nor_gl metalrough=arm'],
  ['Wood_2K-JPG_*', 'Color NormalDX Roughness Displacement', 'diffuse=Color normal=-NormalDX roughness=Roughness'],
  [
    'Crate_4K_*',
    'Albedo Gloss Metalness Specular Normal_LOD0 Normal_LOD1',
    'diffuse=Albedo normal=Normal_LOD0 roughness=-Gloss metalness=Metalness',
  ],
  [
    'Wood_*_2K_METALNESS',
    'COL NRM ROUGHNESS METALNESS',
    'diffuse=COL normal=NRM roughness=ROUGHNESS metalness=METALNESS',
  ],
  ['Crate_Textures/T_Wood_*', 'D ORM', 'diffuse=D ao=ORM metalrough=ORM'],
  ['textures/crate_*', 'A M N R', 'diffuse=A normal=N roughness=R metalness=M'],
  ['Wood_*', 'Albedo Rough Normal_2k_DX M', 'diffuse=Albedo normal=-Normal_2k_DX roughness=Rough'],
  ['Wood_*', 'Albedo Rough DX_Normal', 'diffuse=Albedo normal=-DX_Normal roughness=Rough'],
])('a model that names no map finds %s: %s', async (pattern, kinds, expected) => {
  const [wood] = await open(kinds.replace(/\S+/g, (kind) => pattern.replace('*', kind)));
  const name = pattern.replace(/.*\//, '');
  expect(listed(wood)).toBe(expected.replace(/(?<==-?)\w+/g, (kind) => name.replace('*', kind)));
  expect([wood.diffuse, wood.pbr?.normalScale]).toEqual([[1, 1, 1], 1]);
});

test.each([
  'Barrel_Wood_BaseColor',
  'Crate_DarkWood_BaseColor Crate_Wood_Dark_BaseColor',
  'Crate_Wood.obj Crate_Wood_BaseColor',
  'Wood.fbx Wood_BaseColor',
  'textures/barrel/barrel.obj textures/barrel/Wood_BaseColor',
  'Crate_ao Crate_normal',
  'Crate_arm',
  'Barrel.fbx textures/Barrel/Wood_BaseColor textures/Barrel_Textures/2k/Wood_BaseColor',
  'SM_Crate_Wood.fbx T_Crate_Wood_D',
])('these are not its maps: %s', async (names) => {
  expect(listed((await open(names))[0])).toBe('');
});

test.each([
  ['Crate', 'Wood', 'Crate_low_Wood_Albedo.png', 'Crate_low.fbx'],
  ['Crate_LP', 'Wood', 'Crate_Wood_Albedo.png', 'Crate_HP.fbx'],
  ['Crate', 'Base', 'Crate_Base_Base_color.png', 'Crate_B.fbx'],
  ['Crate', 'Wood', 'textures/Crate/Wood_Albedo.png', 'Barrel.fbx textures/Barrel/Wood_Albedo textures/Wood_Albedo'],
  ['Crate', 'Wood.001', 'Crate_Wood.001_Albedo.png', 'Crate_Wood_Albedo'],
  ['Crate', 'Wood.001', 'Crate_Wood_Albedo.png', ''],
  ['Crate', 'props:Wood', 'Crate_props_Wood_Albedo.png', ''],
  ['Crate', 'props:WoodSG', 'Crate_Wood_Albedo.png', ''],
  ['Old Crate', 'Dark Wood', 'old~crate_Dark~Wood_BaseColor_Utility~-~sRGB~-~Texture.1002.png', ''],
  ['Crate', 'Wood', 'Wood_Albedo.tga.png', ''],
  ['Crate', 'Wood', 'Crate_DefaultMaterial_Albedo.png', ''],
  ['Crate', 'lambert1', 'lambert1_Albedo.png', 'Crate_high.fbx'],
  ['Crate', 'lambert1', 'Crate/lambert1_Albedo.png', 'Barrel.fbx lambert1_Albedo'],
  ['SM_Crate', 'lambert1', 'T_Crate_D.png', 'SM_Barrel.fbx T_Barrel_D'],
  ['SM_Crate', 'MI_Wood', 'T_Crate_Wood_BC.png', ''],
  ['Aset_wood_crate_M_ujxq_LOD2', 'MatID_1', 'ujxq_4K_Albedo.jpg', ''],
  ['Crate_Lid', 'Crate', 'Crate_Albedo.png', 'Crate.fbx'],
  ['Crate', 'StingrayPBS1SG', 'Crate_main_Base_Color.png', 'Crate_main_Base_Color_red'],
  ['Crate', 'lambert1', '', 'Crate_Lid_Albedo Crate_Box_Albedo'],
  ['Crate', 'lambert1', '', 'Crate_Lid_Albedo Crate_Lid.fbx'],
  ['Crate', 'lambert1', '', 'Crate_02_Albedo'],
  ['Crate', 'lambert1', '', 'Barrel.fbx lambert1_Albedo'],
  ['Crate_high', 'Wood', '', 'Crate.fbx Crate_Wood_Albedo'],
])('in %s, the material %s gets "%s" beside "%s"', async (model, material, image, others) => {
  const [{ maps }] = await open(`${image} ${others}`, { [material]: '' }, [], `${model}.obj`);
  expect(maps.diffuse?.found ?? `${FOLDER}/`).toBe(`${FOLDER}/${image.replaceAll('~', ' ')}`);
});

test.each([
  ['map_Pr x_ORM.png\nmap_Pm x_ORM.png', 'roughness=x_ORM:g metalness=x_ORM:b'],
  [
    'map_Ns x_MaskMap.png\nmap_Pm x_MaskMap.png\nmap_ao x_MaskMap.png',
    'ao=x_MaskMap:g roughness=-x_MaskMap:a metalness=x_MaskMap:r',
  ],
  ['map_Pr -imfchan r x_ORM.png\nnorm x_nor_dx.png', 'normal=-x_nor_dx roughness=x_ORM:r'],
])(
  'a packed map that the file names is read as its suffix says, unless a channel is given: %j',
  async (lines, maps) => {
    expect(listed((await open('x_ORM x_MaskMap x_nor_dx', { Wood: lines }))[0])).toBe(maps);
  },
);

test('a copy of a material does not take the set of the original', async () => {
  const materials = await open('Wood_Albedo', { Wood: '', 'Wood.001': '' });
  expect(materials.slice(0, 2).map(listed)).toEqual(['diffuse=Wood_Albedo', '']);
});

test('a material may be called Coat', async () => {
  const [coat] = await open('Coat_Albedo Coat_Normal Coat_Roughness', { Coat: '' });
  expect(listed(coat)).toBe('diffuse=Coat_Albedo normal=Coat_Normal roughness=Coat_Roughness');
  const [wood] = await open('Wood_Albedo Wood_Coat_Normal Wood_CoatRoughness');
  expect(listed(wood)).toBe('diffuse=Wood_Albedo');
});

test('a set that lacks a tile of the model is named as left out', async () => {
  const { diagnostics } = await opened('Wood_BaseColor.1002.png Wood_BaseColor.1003.png');
  expect(diagnostics.map(({ message }) => message)).toEqual([
    'the texture set of Wood_BaseColor.1002.png has no UDIM tile 1001',
  ]);
});

test('each material gets its own set, and a map that the file names wins', async () => {
  const names = 'own Crate_Wood_BaseColor Crate_Wood_Roughness Crate_Metal_Roughness Crate_BaseColor';
  const materials = await open(names, { Wood: 'map_Kd own.png', Metal: '', Rope: '' });
  expect(materials.slice(0, 3).map(listed)).toEqual([
    'diffuse=own roughness=Crate_Wood_Roughness',
    'roughness=Crate_Metal_Roughness',
    '',
  ]);
  expect(materials[1]).toMatchObject({ diffuse: [0.5, 0.5, 0.5], pbr: { roughness: 1, metalness: 0 } });
});

test('a set keeps to the size of its diffuse map', async () => {
  const [wood] = await open('oak_diff_1k oak_rough_1k oak_rough_4k', { Wood: 'map_Kd oak_diff_1k.png' });
  expect(listed(wood)).toBe('diffuse=oak_diff_1k roughness=oak_rough_1k');
});

test('a ship stays one until it is given a map of metal or roughness', async () => {
  const names = 'hull hull_n hull_s hull_metal hull.ao.png worn_gloss';
  const ship = { Wood: 'map_Kd hull.png', Trim: 'map_Kd hull_metal.png' };
  const [plain] = await open(names, ship);
  expect([listed(plain), plain.pbr]).toEqual(['diffuse=hull normal=hull_n specular=hull_s', undefined]);
  const [chosen] = await open(names, ship, [{ slot: 'roughness', file: `${FOLDER}/worn_gloss.png` }]);
  expect(listed(chosen)).toBe('diffuse=hull normal=hull_n roughness=-worn_gloss');
  expect(chosen).toMatchObject({ diffuse: [1, 1, 1], pbr: { roughness: 1, metalness: 0 } });
});

async function exportOf(images: Contents, format: string) {
  const folder = tempFolder({ 'a.obj': objOf(['m']), 'm.mtl': 'newmtl m', ...images });
  const files = new DiskFiles();
  const opened = await openModel({ origin: 'disk', path: `${folder}/a.obj`, choices: [] }, files);
  return (await exported(await modelFor(format, opened, files), `${folder}/out.${format}`)).bytes;
}

const ORM = solidPng(10, 20, 30);

test.each<Contents>([
  { 'm_AO.png': solidPng(10, 10, 10), 'm_Gloss.png': solidPng(235, 235, 235), 'm_Metallic.png': solidPng(30, 30, 30) },
  { 'm_MaskMap.png': solidPng(30, 10, 0, 235) },
  { 'm_AO.png': solidPng(10, 10, 10), 'm_MetalRough.png': solidPng(0, 20, 30) },
  { 'm_ORM.png': ORM },
])('a GLB gets one ORM image, and normals with green up: set %#', async (images) => {
  const bytes = await exportOf({ ...images, 'm_NormalDX.png': solidPng(100, 55, 230) }, 'glb');
  expect(await validationErrors(bytes)).toEqual([]);
  const [material] = (await new WebIO().readBinary(bytes)).getRoot().listMaterials();
  const [orm, normals] = [material.getOcclusionTexture()!, material.getNormalTexture()!];
  expect(material.getMetallicRoughnessTexture()).toBe(orm);
  expect([material.getRoughnessFactor(), material.getMetallicFactor()]).toEqual([1, 1]);
  expect([orm, normals].map((each) => decode(each.getImage()!).data.subarray(0, 3).join())).toEqual([
    '10,20,30',
    '100,200,230',
  ]);
  expect(orm.getImage()!.join() === ORM.join() || !('m_ORM.png' in images)).toBe(true);
});

test('a .bin is PBR, and gets a copy of normals that have green down', async () => {
  const bytes = await exportOf({ 'm_ORM.png': ORM, 'm_NormalDX.png': solidPng(100, 55, 230) }, 'bin');
  const [material] = readBin(bytes).materials;
  expect([listed(material), material.pbr?.metalness]).toEqual(['ao=m_ORM normal=out.flipped.0 metalrough=m_ORM', 1]);
});

test.each([
  ['Normal', 'up', 'up'],
  ['Normal', 'down', 'up'],
  ['NormalGL', 'down', 'down'],
] as const)('_%s, whose pixels have green %s, is exported with it %s', async (suffix, stored, wanted) => {
  const images = { 'm_ORM.png': ORM, [`m_${suffix}.png`]: domePng(stored) };
  const [material] = (await new WebIO().readBinary(await exportOf(images, 'glb'))).getRoot().listMaterials();
  const greensOf = (png: Uint8Array) => {
    const { data, channels } = decode(png);
    return data.filter((_, at) => at % channels === 1).join();
  };
  expect(greensOf(material.getNormalTexture()!.getImage()!)).toBe(greensOf(domePng(wanted)));
  const { normal } = readBin(await exportOf(images, 'bin')).materials[0].maps;
  expect(normal?.asked).toBe(stored === wanted ? `m_${suffix}.png` : 'out.flipped.0.png');
});

test('an opacity map of half-tones in a PBR set is glass', async () => {
  const bytes = await exportOf({ 'm_ORM.png': ORM, 'm_Opacity.png': solidPng(80, 80, 80) }, 'glb');
  expect((await new WebIO().readBinary(bytes)).getRoot().listMaterials()[0].getAlphaMode()).toBe('BLEND');
});
