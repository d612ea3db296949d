import { basename } from 'pathe';
import { expect, test } from 'vitest';
import { findEffects, openEffects } from '../../pipeline/open/open-effect.ts';
import { memoryFiles, tempFolder } from '../support/files.ts';

const SHADER = 'float4 v(float4 p : POSITION) : POSITION { return p; } float4 f() : COLOR { return 1; }';
const FILES = {
  'hull.hlsl': SHADER,
  'common.hlsl': 'float4 tint;',
  'hull.vert': 'void main() { gl_Position = gl_Vertex; }',
  'hull.fx': '#include "hull.hlsl"\ntechnique T { pass { PixelShader = compile ps_2_0 f(); } }',
  'hull.program': 'fragment_program F hlsl { source hull.hlsl }',
  'hull.material': 'material Hull { technique { pass { fragment_program_ref F {} } } }',
  'effect.lua': 'return { vertexShader = "hull.vert", fragmentShader = "hull.frag" }',
  'paint.lua': 'return { effect = "effect.lua" }',
};

test.each([
  ['hull.material', 'hull.hlsl'],
  ['hull.material', 'hull.program'],
  ['hull.program', 'hull.vert'],
  ['hull.fx', 'hull.hlsl'],
  ['hull.hlsl', 'common.hlsl'],
  ['effect.lua', 'hull.vert'],
  ['paint.lua', 'effect.lua'],
])('%s comes before %s, which it could use', async (user, used) => {
  const folder = tempFolder(FILES);
  const found = await findEffects([`${folder}/${used}`, `${folder}/${user}`]);
  expect(found.map((path) => basename(path))).toEqual([user, used]);
});

test.each(['techniqe T', 'tecnique', 'techinque T <string a = "b";>'])(
  '"%s" is reported where it stands',
  async (head) => {
    const files = memoryFiles({ '/a.fx': `${SHADER}\n${head}\n{\npass {\nPixelShader = compile ps_2_0 f();\n}\n}\n` });
    expect((await openEffects({ file: '/a.fx', files, choices: {} })).diagnostics).toEqual([
      {
        severity: 'error',
        message: expect.stringContaining('Did you mean "technique"?'),
        file: '/a.fx',
        line: 2,
        column: 1,
      },
    ]);
  },
);
