import { expect, test } from 'vitest';
import { NameBinder } from '../../core/effects/bind-by-name.ts';
import type { DeclaredUniform } from '../../core/shaders/program.ts';
import { glsl, hlsl, hlslPixel, programOf as compiled } from '../shaders/sources.ts';

function programOf(uniforms: Partial<DeclaredUniform>[]) {
  const declared = uniforms.map((each): DeclaredUniform => {
    const name = each.sourceName ?? 'a';
    return { name, sourceName: name, type: 'float', rows: 1, columns: 1, place: { file: 'a' }, ...each };
  });
  return { vertex: { text: '', origins: [] }, fragment: { text: '', origins: [] }, uniforms: declared, attributes: [] };
}

function bind(uniforms: Partial<DeclaredUniform>[]) {
  const binder = new NameBinder();
  binder.bind(programOf(uniforms));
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

function sourceIn(stages: object) {
  const binder = new NameBinder();
  binder.bind(compiled(stages));
  return binder.parameters[0].kind === 'numbers' && binder.parameters[0].source;
}

test.each([
  ['lightDirection', 'float3 l = normalize(-lightDir); return l.xyzz;'],
  ['lightDirection', 'return dot(h.xxx, -normalize(lightDir.xyz));'],
  ['lightDirection', 'return -lightDir.xyzz;'],
  ['toLight', 'return reflect((-lightDir).xy, h.xx).xyxy;'],
  ['toLight', 'return (reflect(-lightDir, h.xxx) + h - lightDir).xyzz;'],
])('a light direction is bound to %s in: %s', (scene, body) => {
  expect(sourceIn({ fragment: hlslPixel('float3 lightDir;', body) })).toEqual({ scene });
});

test.each([
  [true, hlsl('float4x4 mvp; float4 main(float4 p : POSITION) : POSITION { return mul(p, mvp); }')],
  [false, hlsl('float4x4 mvp; float4 main(float4 p : POSITION) : POSITION { return mul(mvp, p); }')],
  [true, glsl('uniform mat4 mvp; void main() { gl_Position = gl_Vertex; gl_Position *= mvp; }')],
  [false, glsl('uniform mat4 mvp; void main() { gl_Position = mvp * gl_Vertex; }')],
  [false, glsl('uniform mat4 mvp; void main() { gl_Position = mvp * vec4(gl_Normal * mat3(2), 1); }')],
])('the order of its products tells whether a shader takes its matrices transposed: %#', (transposed, vertex) => {
  expect(sourceIn({ vertex })).toMatchObject({ transposed });
});

test('a program says what it reads of the model, and which uniforms its vertex stage has', () => {
  const { attributes, uniforms } = compiled({
    vertex: hlsl(
      'float lift; float4 main(float4 p : POSITION, float4 b : BINORMAL) : POSITION { return p + lift * b; }',
    ),
    fragment: hlslPixel('float lift, glow;', 'return lift * glow;'),
  });
  expect(attributes).toEqual(['position', 'normal', 'tangent']);
  expect(uniforms.map(({ name, isInVertex }) => [name, isInVertex])).toEqual([
    ['lift', true],
    ['glow', undefined],
  ]);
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
