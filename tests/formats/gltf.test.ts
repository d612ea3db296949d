import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { summarise } from '../../core/checks/summary.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { ensureTangents, openModel } from '../../pipeline/open/open-model.ts';
import { drydock } from '../support/cli.ts';
import { at, BUFFER, dataUri, gltf, textured, MOVING, packedGlb } from '../support/gltf.ts';
import { openInMemory, refusal, tempFolder, type Contents } from '../support/files.ts';
import { byCorner, cornerNormals, cornerPositions, cornerUvs, messagesOf, posedCorners } from '../support/models.ts';

const open = (text: string, others: Contents = {}) => openInMemory({ '/art/ship/a.gltf': text, ...others });
const read = async (...parts: object[]) => (await open(gltf(...parts))).model;
const external = (uri: string) => gltf({ buffers: [{ uri, byteLength: BUFFER.length }] });
test('a strip and a fan keep their winding, and v runs up', async () => {
  const strip = await read();
  expect(cornerPositions(strip).join(' ')).toBe('0,0,0 1,0,0 0,1,0 1,0,0 1,1,0 0,1,0');
  expect(cornerUvs(strip).slice(0, 3).join(' ')).toBe('0,0 1,0 0,1');
  expect(cornerNormals(strip)[4]).toEqual([0, 0, 1]);
  expect(
    cornerPositions(await read({}, { mode: 6 }))
      .slice(3)
      .join(' '),
  ).toBe('0,0,0 0,1,0 1,1,0');
});

test('stored tangents agree with those that would be made', async () => {
  const model = await read(
    textured({ normalTexture: { index: 0 } }),
    {},
    { NORMAL: at('normals'), TANGENT: at('tangents') },
  );
  const made = await ensureTangents({ model: { ...model, mesh: { ...model.mesh, tangents: undefined } } });
  expect(byCorner(model, model.mesh.tangents, 4)).toEqual(byCorner(made, made.mesh.tangents, 4));
});

test('a texture transform reaches the same texel', async () => {
  const KHR_texture_transform = { offset: [0.1, 0.2], scale: [2, 3], rotation: Math.PI / 2 };
  const model = await read(textured({ emissiveTexture: { index: 0, extensions: { KHR_texture_transform } } }));
  const [a, , c, d, , f] = model.materials[0].maps.emissive!.transform;
  // glTF's (1, 1) is scaled to (2, 3), turned to (3, -2) and moved to (3.1, -1.8).
  expect([a + c, d + f]).toEqual([expect.closeTo(3.1), expect.closeTo(1 + 1.8)]);
});

test('materials become sRGB, and what is left out is named', async () => {
  const extensions = {
    KHR_materials_unlit: {},
    KHR_materials_emissive_strength: { emissiveStrength: 2 },
    KHR_materials_sheen: {},
  };
  const materials = [
    {
      alphaMode: 'BLEND',
      emissiveFactor: [0.5, 0, 0],
      pbrMetallicRoughness: { baseColorFactor: [0.214, 0, 1, 0.25], roughnessFactor: 0.5 },
      extensions,
    },
  ];
  const opened = await open(gltf({ materials }, {}, { COLOR_0: at('colours') }));
  expect(opened.model.materials[0]).toMatchObject({
    diffuse: [expect.closeTo(0.5), 0, expect.closeTo(1)],
    emissive: [expect.closeTo(1), 0, 0],
    opacity: 0.25,
    alphaMode: 'blend',
    selfIllumination: 1,
    usesVertexColours: true,
    pbr: { metalness: 1, roughness: 0.5 },
  });
  expect(opened.model.mesh.colours![0]).toBeCloseTo(0.735);
  expect(opened.model.mesh.alphas![0]).toBe(0.5);
  expect(messagesOf(opened)).toEqual([]);
});

test('specular and glossiness become metal and roughness', async () => {
  const gold = { diffuseFactor: [0, 0, 0, 1], specularFactor: [1, 0.214, 0], glossinessFactor: 0.75 };
  const [material] = (await read({ materials: [{ extensions: { KHR_materials_pbrSpecularGlossiness: gold } }] }))
    .materials;
  expect(material.pbr).toMatchObject({ metalness: expect.closeTo(1), roughness: 0.25 });
  expect(material.diffuse).toEqual([1, 0.5, 0].map((value) => expect.closeTo(value)));
});

test('only the misc map is taken from the folder', async () => {
  const text = gltf(textured({ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }));
  const { model } = await open(text, {
    '/art/ship/hull 1.png': '',
    '/art/ship/hull 1_misc.png': '',
    '/art/ship/hull 1_n.png': '',
  });
  expect(Object.values(model.materials[0].maps).map(({ found }) => found)).toEqual([
    '/art/ship/hull 1.png',
    '/art/ship/hull 1_misc.png',
  ]);
});

test('an embedded image is named by its content, and what is no image is dropped', async () => {
  const withImage = (content: string) =>
    open(
      gltf({
        ...textured({ emissiveTexture: { index: 0 } }, dataUri(content)),
        textures: [{ extensions: { EXT_texture_webp: { source: 0 } } }],
      }),
    );
  expect((await withImage('RIFF0000WEBP')).model.materials[0].maps.emissive!.asked).toBe('image 1.webp');
  expect((await withImage('a secret')).model.materials[0].maps).toEqual({});
});

test('every GPU instance counts, and a sparse accessor is applied', async () => {
  const nodes = [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: at('places') } } } }];
  const model = await read({ nodes, extensionsUsed: ['EXT_mesh_gpu_instancing'] });
  expect(summarise(model)).toMatchObject({ triangles: 4, objects: 2, bounds: { max: [1, 1, 8] } });

  const { accessors } = JSON.parse(gltf());
  accessors[0].sparse = {
    count: 1,
    indices: { bufferView: 0, componentType: 5125 },
    values: { bufferView: 0, byteOffset: accessors[at('places')].byteOffset + 12 },
  };
  expect(cornerPositions(await read({ accessors }))[0]).toEqual([0, 0, 8]);
});

test('a channel that moves something else is named', async () => {
  const opened = await open(gltf(MOVING).replace('"translation"', '"pointer"'));
  expect(messagesOf(opened)).toEqual(['the animation of "pointer" is not drawn, and only a GLB keeps it']);
});

test('a clip moves a node and its child', async () => {
  const model = await read({ nodes: [{ children: [1] }, { mesh: 0, scale: [2, 2, 2] }], ...MOVING });
  expect(model.clips![0].name).toBe('rise');
  expect(posedCorners(model, 0.5)[1]).toEqual([2, 0, 2]);
});

test.each([KHRDracoMeshCompression, EXTMeshoptCompression])(
  'the built command reads compression %#, quantised',
  async (extension) => {
    const bytes = await packedGlb(extension);
    const { stdout } = await drydock(['info', 'a.glb', '--json'], tempFolder({ 'a.glb': bytes }));
    expect(JSON.parse(stdout)).toMatchObject({ triangles: 1, bounds: { min: [0, -1, 0], max: [1, 0, 0] } });
  },
);

test('a buffer beside the model is found in any letter case, and is watched', async () => {
  const folder = tempFolder({ 'a.gltf': external('Data%20One.BIN'), 'data one.bin': BUFFER });
  const files = new DiskFiles();
  await openModel({ origin: 'disk', path: join(folder, 'a.gltf'), choices: [] }, files);
  expect(files.dependencies.has(join(folder, 'data one.bin'))).toBe(true);
});

test.each([
  ['that is no .bin', external('notes.txt'), /must end in .bin/],
  ['in the home folder', external('../../home/artist/key.bin'), /was not found/],
  ['that is too short', external('short.bin'), /cut short: it has 4 of/],
  ['with a view past its end', gltf({ bufferViews: [{ buffer: 0, byteLength: 9999 }] }), /outside its buffer/],
  ['with an accessor past its view', gltf({ bufferViews: [{ buffer: 0, byteLength: 8 }] }), /outside its buffer view/],
])('a buffer %s is refused', async (_, text, message) => {
  const others = { '/art/ship/notes.txt': BUFFER, '/home/artist/key.bin': BUFFER, '/art/ship/short.bin': 'four' };
  expect((await refusal(open(text, others))).message).toMatch(message);
});

test.each([
  [{ nodes: [{ mesh: 0, children: [0] }], scenes: [{ nodes: [0] }] }, /its own ancestor/],
  [{ nodes: [{ mesh: 0, weights: ['half'] }] }, /^nodes\[0\].weights\[0\] must be a number/],
  [{ meshes: [{ primitives: {} }] }, /^meshes\[0\].primitives must be a list$/],
  [{ extensionsRequired: ['ACME_voxels'] }, /needs ACME_voxels/],
  [{ accessors: [{ type: 'VEC3', componentType: 5126, count: 1e9 }] }, /over the limit/],
])('%j is refused', async (more, message) => {
  expect((await refusal(read(more))).message).toMatch(message);
});
