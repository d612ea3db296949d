import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { convert } from '../../pipeline/library/convert.ts';
import { asText, object, properties, scene, type Value } from '../support/fbx.ts';
import { openInMemory, tempFolder, type Contents } from '../support/files.ts';
import { validationErrors } from '../support/glb.ts';
import { gltf } from '../support/gltf.ts';
import { solidPng } from '../support/pictures.ts';

const grey = (value: number) => solidPng(value, value, value);
const OBJ = 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3\n';
/** From the specifications: each extension's textures, and the channels that are read. */
const TEXTURES = {
  clearcoat: { clearcoatTexture: [0], clearcoatRoughnessTexture: [1], clearcoatNormalTexture: [0, 1, 2] },
  transmission: { transmissionTexture: [0] },
  volume: { thicknessTexture: [1] },
  sheen: { sheenColorTexture: [0, 1, 2], sheenRoughnessTexture: [3] },
  iridescence: { iridescenceTexture: [0], iridescenceThicknessTexture: [1] },
  anisotropy: { anisotropyTexture: [0, 1, 2] },
  specular: { specularTexture: [3] },
};

/** The first file as a valid GLB, by way of a `.bin` if there are options for one. */
async function glbOf(
  files: Contents,
  { map = [], ...options }: { map?: string[]; flipGreen?: true } = {},
  bin?: object,
) {
  const folder = tempFolder(files);
  let input = `${folder}/${Object.keys(files)[0]}`;
  if (bin) await convert([input], (input = `${folder}/between.bin`), bin);
  await convert([input], `${folder}/out.glb`, { ...options, map: map.map((each) => each.replace('=', `=${folder}/`)) });
  const bytes = readFileSync(`${folder}/out.glb`);
  expect(await validationErrors(bytes)).toEqual([]);
  const json = JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
  const texelOf = ({ index }) => {
    const { byteOffset = 0, byteLength } = json.bufferViews[json.images[json.textures[index].source].bufferView];
    const { data, channels } = decode(bytes.subarray(28 + bytes.readUInt32LE(12) + byteOffset).subarray(0, byteLength));
    const texel = [...data.subarray(0, channels)];
    return [...(channels < 3 ? [texel[0], texel[0], ...texel] : texel), 255].slice(0, 4);
  };
  // Each texture gives way to its first texel.
  const layers = JSON.parse(
    JSON.stringify(json.materials[0].extensions).replaceAll('KHR_materials_', ''),
    (_, value) => (value.index === undefined ? value : { ...value, texel: texelOf(value) }),
  );
  return { json, layers };
}

function fbxOf(values: Record<string, Value>, maps: Record<string, string>) {
  const textures = Object.values(maps).map((file, at) => object('Texture', 10 + at, '', ['RelativeFilename', [file]]));
  const links = Object.keys(maps).map((property, at) => [10 + at, 3, property]);
  return scene({}, [object('Material', 3, '', properties(values)), ...textures], [[3, 1], ...links])
    .map(asText)
    .join('');
}

test.each([{}, { embed: true }, { optimizeTextures: true }])('a .bin keeps every layer of a glTF: %o', async (bin) => {
  const all = Object.entries(TEXTURES).flatMap(([name, textures]) =>
    Object.entries(textures).map(([property, lanes]) => ({ name, property, lanes })),
  );
  // The last has no alpha, which glTF reads as 1.
  const colourAt = (at: number) => [110 + at, 60 + at, 210 + at, at === all.length - 1 ? 255 : 160 + at];
  const extensions = {};
  all.forEach(({ name, property }, index) => {
    (extensions[`KHR_materials_${name}`] ??= {})[property] = {
      index,
      scale: /Normal/.test(property) ? 0.5 : undefined,
    };
  });
  const source = gltf({
    materials: [{ extensions }],
    textures: all.map((_, at) => ({ source: at })),
    images: all.map((_, at) => ({ uri: `${at}.png` })),
  });
  const images = Object.fromEntries(all.map((_, at) => [`${at}.png`, solidPng(...colourAt(at))]));
  const { layers } = await glbOf({ 'a.gltf': source, ...images }, {}, bin);
  expect(all.map(({ name, property, lanes }) => lanes.map((lane) => layers[name][property].texel[lane]))).toEqual(
    all.map(({ lanes }, at) => lanes.map((lane) => colourAt(at)[lane])),
  );
  expect(layers.clearcoat.clearcoatNormalTexture.scale).toBe(0.5);
});

test("an MTL's layer maps take the place of their values, in the channels that glTF reads", async () => {
  const mtl = 'newmtl a\nPcr 0.1\nmap_Pc a.png\nmap_Pcr -imfchan b b.png\nmap_Ps a.png\nmap_aniso a.png\nmap_Tf a.png';
  const { layers } = await glbOf({ 'a.obj': OBJ, 'a.mtl': mtl, 'a.png': grey(70), 'b.png': solidPng(1, 2, 3) });
  const plain = { texel: [70, 70, 70, 255] };
  expect(layers).toMatchObject({
    clearcoat: {
      clearcoatFactor: 1,
      clearcoatTexture: plain,
      clearcoatRoughnessFactor: 1,
      clearcoatRoughnessTexture: { texel: [3, 3, 3, 255] },
    },
    sheen: { sheenColorFactor: [1, 1, 1], sheenColorTexture: plain },
    transmission: { transmissionFactor: 1, transmissionTexture: plain },
    // The map points along the diagonal, so the two together point along the tangent.
    anisotropy: { anisotropyRotation: -Math.PI / 4, anisotropyTexture: { texel: [255, 255, 70, 255] } },
  });
});

test.each([undefined, {}])("an FBX's grey maps move to alpha, and gloss and bumps are converted: %o", async (bin) => {
  const under = (values: object) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [`3dsMax|Parameters|${name}`, value]));
  const values = under({ base_color: [1, 0, 0], trans_color: [1, 1, 1], coating: 0, coat_roughness_inv: 1, sheen: 1 });
  const inputs = ['coat', 'coat_rough', 'coat_bump', 'sheen_rough', 'reflectivity', 'transparency'];
  const maps = under(Object.fromEntries(inputs.map((name) => [`${name}_map`, 'a.png'])));
  const source = fbxOf(values, { ...maps, TransparentColor: 'a.png', SpecularFactor: 'a.png' });
  const { json, layers } = await glbOf({ 'a.fbx': source, 'a.png': grey(55) }, {}, bin);
  const inAlpha = { texel: [255, 255, 255, 55] };
  expect(layers).toMatchObject({
    clearcoat: {
      clearcoatFactor: 1,
      clearcoatRoughnessTexture: { texel: [200, 200, 200, 255] },
      clearcoatNormalTexture: { texel: [128, 128, 255, 255] },
    },
    sheen: { sheenRoughnessFactor: 1, sheenRoughnessTexture: inAlpha },
    specular: { specularTexture: inAlpha },
    transmission: { transmissionFactor: 1, transmissionTexture: { texel: [55, 55, 55, 255] } },
  });
  expect(layers.specular.specularColorTexture).toBeUndefined();
  expect(json.materials[0].pbrMetallicRoughness).toMatchObject({ baseColorFactor: [1, 0, 0, 1] });
  expect(json.materials[0].alphaMode).toBeUndefined();
});

test("a chosen map replaces a glTF's layer or adds one, and Flip green reaches a coat's normals", async () => {
  const extensions = {
    KHR_materials_clearcoat: { clearcoatFactor: 0.25, clearcoatNormalTexture: { index: 0, scale: 2 } },
    KHR_materials_sheen: { sheenRoughnessFactor: 0.5, sheenRoughnessTexture: { index: 0 } },
  };
  const source = gltf({ materials: [{ extensions }], textures: [{ source: 0 }], images: [{ uri: 'old.png' }] });
  const { layers } = await glbOf(
    { 'a.gltf': source, 'old.png': solidPng(128, 100, 250), 'new.png': grey(40), 'b.png': solidPng(9, 9, 9, 77) },
    {
      flipGreen: true,
      map: ['sheenroughness=new.png', 'clearcoat=new.png', 'specularIntensity=b.png', 'transmission=new.png'],
    },
  );
  expect(layers).toMatchObject({
    clearcoat: {
      clearcoatFactor: 0.25,
      clearcoatTexture: { texel: [40, 40, 40, 255] },
      clearcoatNormalTexture: { scale: 2, texel: [128, 155, 250, 255] },
    },
    sheen: { sheenRoughnessFactor: 0.5, sheenRoughnessTexture: { texel: [255, 255, 255, 40] } },
    specular: { specularTexture: { texel: [9, 9, 9, 77] } },
    transmission: { transmissionFactor: 1 },
  });
});

test('no layer is guessed from the folder', async () => {
  const files = { '/a.obj': OBJ, '/a.mtl': 'newmtl a\nPc 1\nmap_Kd a.png', '/a.png': grey(1) };
  const { model } = await openInMemory({ ...files, '/a_clearcoat.png': grey(2), '/a_transmission.png': grey(3) });
  expect(Object.keys(model.materials[0].maps)).toEqual(['diffuse']);
});
