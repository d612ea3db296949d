import { expect, test } from 'vitest';
import { createMapRef } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { ensureTangents } from '../../pipeline/open/open-model.ts';
import { collada, input, library, source, SQUARE } from '../support/collada.ts';
import { asText, fields, object, type Entry } from '../support/fbx.ts';
import { openInMemory } from '../support/files.ts';
import { byCorner, messagesOf } from '../support/models.ts';
import { solidPng } from '../support/pictures.ts';

/** A triangle that faces +Z, with one frame. Its u runs along X, or against it. */
interface Frame {
  tangent: number[];
  binormal?: number[];
  isMirrored?: boolean;
}

const POINTS = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const uvsOf = ({ isMirrored }: Frame) => [0, 0, isMirrored ? -1 : 1, 0, 0, 1];

/** A second triangle has a material with no normal map. */
function fbx(frame: Frame) {
  const layer = (type: string, name: string, values: number[], mapping = 'AllSame'): Entry => [
    `LayerElement${type}`,
    [0],
    ...fields({ MappingInformationType: mapping, ReferenceInformationType: 'Direct', [name]: values }),
  ];
  const mesh = [
    ...fields({ Vertices: POINTS, PolygonVertexIndex: [0, 1, ~2, 0, 1, ~2] }),
    layer('Normal', 'Normals', [0, 0, 1]),
    layer('UV', 'UV', uvsOf(frame), 'ByVertice'),
    layer('Material', 'Materials', [0, 1], 'ByPolygon'),
    layer('Tangent', 'Tangents', frame.tangent),
    layer('Binormal', 'Binormals', frame.binormal ?? []),
  ];
  const objects = [
    object('Model', 1, 'Mesh'),
    object('Geometry', 2, 'Mesh', ...mesh),
    ...[3, 4].map((id) => object('Material', id, '')),
    object('Texture', 5, '', ['RelativeFilename', ['n.png']]),
  ];
  const links = [0, 1, 1, 1].map((owner, at): Entry => ['C', ['OO', at + 1, owner]]);
  const entries: Entry[] = [
    ['FBXHeaderExtension', [], ['FBXVersion', [7400]]],
    ['Objects', [], ...objects],
    ['Connections', [], ...links, ['C', ['OP', 5, 3, 'NormalMap']]],
  ];
  return entries.map(asText).join('');
}

function dae(frame: Frame) {
  const sources = Object.entries({ p: POINTS, n: [0, 0, 1], t: frame.tangent, b: frame.binormal ?? [] }).map(
    ([id, values]) => source(id, values.join(' '), 3),
  );
  const mesh = `<geometry id="square"><mesh>${sources.join('')}${source('uv', uvsOf(frame).join(' '), 2)}
    <vertices id="v">${input('POSITION', 'p')}</vertices><triangles material="m">${input('VERTEX', 'v')}
    ${input('TEXCOORD', 'uv')}${input('NORMAL', 'n', 1)}${input('TEXTANGENT', 't', 1)}${input('TEXBINORMAL', 'b', 1)}
    <p>0 0 1 0 2 0</p></triangles></mesh></geometry>`;
  const material =
    library('images', '<image id="i"><init_from>n.png</init_from></image>') +
    library('effects', '<effect id="e"><phong/><extra><bump><texture texture="i"/></bump></extra></effect>') +
    library('materials', '<material id="m"><instance_effect url="#e"/></material>');
  return collada(`<node>${SQUARE}</node>`, material, mesh);
}

const open = (name: string, text: string) => openInMemory({ [name]: text, '/n.png': solidPng(128, 128, 255) });
const tangentsOf = (model: Model) => byCorner(model, model.mesh.tangents, 4);
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3));
const ANEW = 'the stored tangents are left out, and made anew';

test.each<[string, Frame, number[], string?]>([
  ['skewed', { tangent: [4, 3, 0], binormal: [0, 1, 0] }, [0.8, 0.6, 0, 1]],
  ['mirrored', { tangent: [-4, 3, 0], binormal: [0, 1, 0], isMirrored: true }, [-0.8, 0.6, 0, -1]],
  ['mirrored, with no binormal', { tangent: [-4, 3, 0], isMirrored: true }, [-0.8, 0.6, 0, -1]],
  ['zero', { tangent: [0, 0, 0], binormal: [0, 1, 0] }, [1, 0, 0, 1], 'some have no direction'],
  ['along the normal', { tangent: [0, 0, 1], binormal: [0, 1, 0] }, [1, 0, 0, 1], 'some have no direction'],
  ['swapped', { tangent: [0, 1, 0], binormal: [1, 0, 0] }, [1, 0, 0, 1], 'they do not follow the UVs'],
  ['upside down', { tangent: [4, 3, 0], binormal: [0, -1, 0] }, [1, 0, 0, 1], 'they do not follow the UVs'],
])('the tangents of an FBX and of Collada: %s', async (_, frame, expected, fault) => {
  for (const opened of [await open('/a.fbx', fbx(frame)), await open('/a.dae', dae(frame))]) {
    expect(tangentsOf(await ensureTangents(opened))[0]).toEqual(near(expected));
    expect(messagesOf(opened)).toEqual(fault ? [`${ANEW}: ${fault}`] : []);
  }
});

test('a part that gets its normal map later, or an effect, is not left with zeros', async () => {
  const { model } = await open('/a.fbx', fbx({ tangent: [4, 3, 0], binormal: [0, 1, 0] }));
  const materials = model.materials.map((each) => ({ ...each, maps: { normal: createMapRef('n.png') } }));
  for (const made of [await ensureTangents({ model: { ...model, materials } }), await ensureTangents({ model }, true)])
    expect(tangentsOf(made)[5]).toEqual(near([1, 0, 0, 1]));
});
