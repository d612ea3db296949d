import { expect, test } from 'vitest';
import { collada, input, SQUARE, writtenBy } from '../support/collada.ts';
import { asText, fields, scene, type Entry } from '../support/fbx.ts';
import { openInMemory } from '../support/files.ts';

// Each file has a red first set, and a green second one.

function colladaWith(kind: 'lines' | 'triangles', corners: string, red = 1, tool = '') {
  const source = (id: string, numbers: string) =>
    `<source id="${id}"><float_array>${numbers}</float_array><accessor stride="3"/></source>`;
  const sources = source('p', '0 0 0 1 0 0') + source('a', `${red} 0 0 ${red} 0 0`) + source('b', '0 1 0 0 1 0');
  const sets = ['a', 'b'].map((id, set) => `<input semantic="COLOR" source="#${id}" offset="0" set="${set}"/>`);
  const mesh = `<geometry id="square"><mesh>${sources}<vertices id="v">${input('POSITION', 'p')}</vertices>
    <${kind}>${input('VERTEX', 'v')}${sets.join('')}<p>${corners}</p></${kind}></mesh></geometry>`;
  return collada(`<node>${SQUARE}</node>`, writtenBy(tool), mesh);
}

function fbxLine() {
  const set = (at: number): Entry => [
    'LayerElementColor',
    [at],
    ...fields({ MappingInformationType: 'AllSame', Colors: [1 - at, at, 0, 1] }),
  ];
  const entries = scene({});
  entries[2][3].splice(2, 0, set(0), set(1), ...fields({ PolygonVertexIndex: [0, ~1] }));
  return entries.map(asText).join('');
}

function ogreLine() {
  const vertex = (x: number) =>
    `<vertex><position x="${x}" y="0" z="0"/><colour_diffuse value="1 0 0"/><colour_specular value="0 1 0"/></vertex>`;
  return `<mesh><submeshes><submesh operationtype="line_list"><geometry>
    <vertexbuffer>${vertex(0)}${vertex(1)}</vertexbuffer></geometry></submesh></submeshes></mesh>`;
}

test.each([
  ['/a.dae', colladaWith('lines', '0 1')],
  ['/a.fbx', fbxLine()],
  ['/a.mesh.xml', ogreLine()],
])('the lines of %s keep their second set of colours', async (path, text) => {
  const [line] = (await openInMemory({ [path]: text })).model.loose!;
  expect([line.colours?.join(), line.further?.COLOR_1.values.join()]).toEqual(['1,0,0,1,0,0', '0,1,0,1,0,1,0,1']);
});

test("a Collada cloud's colours are linear where its program's are", async () => {
  const [cloud] = (await openInMemory({ '/a.dae': colladaWith('triangles', '', 0.214, 'Houdini 20') })).model.loose!;
  expect([cloud.kind, cloud.colours?.[0]]).toEqual(['points', expect.closeTo(0.5, 3)]);
});
