import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { distinctNames } from '../../core/model/distinct-names.ts';
import { convert } from '../../pipeline/library/convert.ts';
import { open } from '../../pipeline/library/open.ts';
import { converted, gltfOf, meshOf, UVS } from '../support/amended-gltf.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';

const mappings = [
  { material: 1, variants: [0] },
  { material: 2, variants: [2] },
];
const SOFA = gltfOf({
  extensionsUsed: ['KHR_materials_variants'],
  extensions: { KHR_materials_variants: { variants: [{ name: 'Red' }, { name: 'Bare' }, { name: 'Red' }] } },
  materials: ['plain', 'red', 'rust'].map((name) => ({ name })),
  meshes: [meshOf({ TEXCOORD_0: UVS }, { material: 0, extensions: { KHR_materials_variants: { mappings } } })],
});
const recipeOf = (variant: string, maps: object[] = []) => ({
  'a.gltf.drydock.json': JSON.stringify({ version: 1, settings: { variant }, maps }),
});
const messagesOf = ({ diagnostics }) => diagnostics.map(({ severity, message }) => `${severity}: ${message}`);

test('names are told apart from each other, and from none', () => {
  expect(distinctNames(['a', 'a', 'a (2)', 'none', 'a'])).toEqual(['a', 'a (3)', 'a (2)', 'none (2)', 'a (4)']);
});

test.each([
  ['none', 'plain', []],
  ['Red', 'red', []],
  ['Bare', 'plain', []],
  ['Red (2)', 'rust', []],
  ['Bear', 'plain', [expect.stringMatching(/^warning: there is no variant "Bear".*Did you mean "Bare"/)]],
])('the variant %s opens in the material %s', async (variant, material, messages) => {
  const opened = await open(`${tempFolder({ 'a.gltf': SOFA, ...recipeOf(variant) })}/a.gltf`, {});
  expect(opened.variants).toEqual(['Red', 'Bare', 'Red (2)']);
  expect(opened.materials.map(({ name }) => name)).toEqual([material]);
  expect(messagesOf(opened)).toEqual(messages);
});

test('a .bin holds the variant of the recipe, says so, and is outdated by another', async () => {
  const [source, output] = [tempFolder({ 'a.gltf': SOFA }), tempFolder({})];
  for (const [variant, material] of Object.entries({ Red: 'red', 'Red (2)': 'rust' })) {
    writeFiles(source, recipeOf(variant));
    expect(messagesOf(await convert([source], output, {}))).toEqual([expect.stringContaining(`"${variant}"`)]);
    expect((await open(`${output}/a.bin`, {})).materials[0].name).toBe(material);
  }
});

test('a variant that is asked for outright must be there', async () => {
  const folder = tempFolder({ 'a.gltf': SOFA });
  const convertAs = (variant: string) => convert([`${folder}/a.gltf`], `${folder}/a.bin`, { variant });
  await expect(convertAs('red')).rejects.toThrow('Did you mean "Red"?');
  expect(existsSync(`${folder}/a.bin`)).toBe(false);
  await convertAs('Red');
  expect((await open(`${folder}/a.bin`, {})).materials[0].name).toBe('red');
});

test('a GLB is the same in every variant, with the maps that were chosen in any', async () => {
  const maps = [{ material: 'rust', slot: 'diffuse', file: 'b.png' }];
  const files = (variant: string) => ({ ...recipeOf(variant, maps), 'b.png': solidPng(1, 2, 3) });
  const [plain, red] = [await converted(SOFA, {}, files('none')), await converted(SOFA, {}, files('Red'))];
  expect(red.bytes).toEqual(plain.bytes);
  expect(red.messages).toEqual([]);
  expect(red.json.meshes[0].primitives[0]).toMatchObject({
    material: 0,
    extensions: { KHR_materials_variants: { mappings } },
  });
  expect(red.json.materials.map((each) => each.pbrMetallicRoughness?.baseColorTexture?.index)).toEqual([
    undefined,
    undefined,
    0,
  ]);
  expect((await open(`${tempFolder({ 'a.gltf': SOFA, ...files('Red') })}/a.gltf`, {})).diagnostics).toEqual([]);
});

test("a bake replaces the AO map of the variant on show, and leaves the default's", async () => {
  const json = JSON.parse(SOFA);
  Object.assign(json, { images: [{ uri: 'a.png' }, { uri: 'b.png' }], textures: [{ source: 0 }, { source: 1 }] });
  for (const index of [0, 1]) json.materials[index].occlusionTexture = { index };
  const files = { ...recipeOf('Red'), 'a.png': solidPng(9, 9, 9), 'b.png': solidPng(99, 99, 99) };
  const glb = await converted(JSON.stringify(json), { ao: true, size: 16, threads: 1, device: 'cpu' }, files);
  const { material, extensions } = glb.json.meshes[0].primitives[0];
  const nameOf = (number: number) =>
    glb.json.images[glb.json.textures[glb.json.materials[number].occlusionTexture.index].source].name;
  expect(nameOf(extensions.KHR_materials_variants.mappings[0].material)).toBe('out.ao');
  expect([...glb.imageOf(glb.json.materials[material].occlusionTexture)]).toEqual([...files['a.png']]);
});
