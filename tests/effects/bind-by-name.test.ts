import { expect, test } from 'vitest';
import { NameBinder } from '../../core/effects/bind-by-name.ts';
import type { DeclaredUniform } from '../../core/shaders/program.ts';

function programOf(uniforms: Partial<DeclaredUniform>[], text = '') {
  const declared = uniforms.map((each): DeclaredUniform => {
    const name = each.sourceName ?? 'a';
    return { name, sourceName: name, type: 'float', rows: 1, columns: 1, place: { file: 'a' }, ...each };
  });
  return { vertex: { text, origins: [] }, fragment: { text: '', origins: [] }, uniforms: declared };
}

function bind(uniforms: Partial<DeclaredUniform>[], text?: string) {
  const binder = new NameBinder();
  binder.bind(programOf(uniforms, text));
  return binder.parameters;
}

const matrix = (sourceName: string) => ({ sourceName, rows: 4, columns: 4 });

test.each([
  ['world', 'g_transform_localToWorld modelMatrix model World uModel u_world matWorld ModelToWorld uMMatrix'],
  ['view', 'g_transform_worldToCamera g_transform_worldToView viewMatrix view V'],
  ['projection', 'g_transform_cameraToProjected g_transform_viewToScreen projection uPMatrix gl_ProjectionMatrix'],
  ['worldView', 'modelViewMatrix gl_ModelViewMatrix uMVMatrix WorldView'],
  ['viewProjection', 'ViewProj projView worldToClip'],
  ['worldViewProjection', 'MVP uMVP gl_ModelViewProjectionMatrix WorldViewProj g_transform_localToProject transform'],
  ['view inverse', 'cameraToWorld ViewInverse invView ViewI world_from_view'],
  ['world inverse transposed', 'WorldIT WorldInverseTranspose'],
  ['worldView inverse transposed', 'normalMatrix gl_NormalMatrix uNMatrix'],
])('%s', (meaning, names) => {
  const source = {
    transform: meaning.split(' ')[0],
    inverse: meaning.includes('inverse'),
    transposed: meaning.includes('transposed'),
  };
  for (const name of names.split(' ')) expect(bind([matrix(name)])[0]).toMatchObject({ name, source });
});

test('other matrices are the identity', () => {
  for (const name of ['lightViewProjection', 'textureMatrix', 'shadowMatrix'])
    expect(bind([matrix(name)])[0]).toMatchObject({ source: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] });
});

test('a semantic comes before the name', () => {
  expect(bind([{ ...matrix('view'), semantic: 'WORLDVIEWPROJECTION' }])[0]).toMatchObject({
    source: { transform: 'worldViewProjection' },
  });
});

test.each([
  ['time', 1, 'g_elapsedSecondCount_simulationTime u_time iTime uTime'],
  ['viewportSize', 2, 'u_resolution iResolution screenSize'],
  ['cameraPosition', 3, 'g_camera_position g_cameraPosition_world viewPos eyePosition'],
  ['toLight', 3, 'g_lightDirection lightDir dirLight.direction'],
  ['lightPosition', 3, 'lightPos g_pointLight_position light.position'],
  ['lightColour', 3, 'lightColor g_directionalLight_color light.diffuse'],
  ['ambientColour', 3, 'g_ambient_color ambientLight'],
])('%s', (scene, columns, names) => {
  for (const name of names.split(' '))
    expect(bind([{ sourceName: name, columns }])[0]).toMatchObject({ name, source: { scene } });
});

test('a light direction that the shader turns round is the way the light shines', () => {
  const sourceIn = (text: string) => bind([{ sourceName: 'lightDir', columns: 3 }], text)[0];
  expect(sourceIn('l = normalize(-lightDir);')).toMatchObject({ source: { scene: 'lightDirection' } });
  expect(sourceIn('r = reflect(-lightDir, n); d = v - lightDir;')).toMatchObject({ source: { scene: 'toLight' } });
});

test("the author's value and annotations make the control", () => {
  const annotations = { UIName: 'Bulge', UIMin: [-1], UIMax: [3] };
  expect(
    bind([
      { initial: [0.5], annotations },
      { sourceName: 'lightColor', columns: 3, initial: [1, 0, 0] },
    ]),
  ).toMatchObject([
    { source: [0.5], control: { label: 'Bulge', widget: 'slider', min: -1, max: 3 } },
    { source: [1, 0, 0], control: { widget: 'colour' } },
  ]);
});

test('samplers take the slot of their kind', () => {
  const names = ['g_diffuseTexture', 'normalMap', 'material.specular', 'aoMap', 'tex0'];
  const slots = bind(names.map((sourceName) => ({ sourceName, type: 'sampler2D' })));
  expect(slots).toMatchObject(['diffuse', 'normal', 'specular', 'ao', 'diffuse'].map((slot) => ({ slot })));
});

test('programs share a parameter, unless they mean different things by it', () => {
  const binder = new NameBinder();
  const names = [1, 1, 2].map((columns) => binder.bind(programOf([{ columns }])).uniforms[0].parameter);
  expect(names).toEqual(['a', 'a', 'a_2']);
  expect(binder.parameters).toHaveLength(2);
});
