import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { GLSL_CASES, HLSL_CASES } from '../shaders/cases.ts';
import { ENGINE_CASES } from '../shaders/engine-cases.ts';
import { near, useGpu } from '../shaders/gpu.ts';
import { glslPixel, hlslPixel, programOf } from '../shaders/sources.ts';

const gpu = useGpu();
const folder = mkdtempSync(`${tmpdir()}/drydock-shaders-`);
afterAll(() => rmSync(folder, { recursive: true }));

function drawByGlslang({ text, language }) {
  const binary = `${folder}/shader.spv`;
  const flags = language === 'hlsl' ? ['-D', '-V', '-e', 'main'] : ['-G'];
  execFileSync('glslangValidator', [...flags, '--stdin', '-S', 'frag', '-o', binary], { input: text });
  const translated = execFileSync('spirv-cross', ['--es', '--version', '300', binary], { encoding: 'utf8' });
  return gpu.draw({ vertex: programOf({}).vertex, fragment: { text: translated } });
}

describe.each([
  ['HLSL', hlslPixel, [...HLSL_CASES, ...ENGINE_CASES]],
  ['GLSL', glslPixel, GLSL_CASES],
])('%s', (_, pixel, cases) => {
  test.each(cases)('%s: glslang agrees with the answer on paper', async (_name, globals, body, expected) => {
    expect(await drawByGlslang(pixel(globals, body))).toEqual(near(expected));
  });
});

test('random HLSL expressions give what glslang gives', async () => {
  const filled = (templates, operand) =>
    fc
      .tuple(fc.constantFrom(...templates), operand, operand, operand)
      .map(([text, ...operands]) => text.replace(/[ABC]/g, (letter) => operands['ABC'.indexOf(letter)]));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('h', 'n', 'v', 'w', 'v.wzy', 'k', '3', '-1.25', 'm[1]', 'm._m21'),
      ...Array(3).fill(
        filled(
          [
            '(A + B * C)',
            '(A - (B - C))',
            '(-(A))',
            'min(A, B)',
            'abs(A)',
            '(A / 4.0)',
            'lerp(v, A, h)',
            'floor(A * h)',
            'mul(m, (float3)(A))',
            'mul((float3)(A), m)',
            'dot(v.xyz, A)',
            '((float)(A) > h ? (float3)(B) : w)',
            '((int3)(A))',
            '(w * (w < A))',
          ],
          tie('value'),
        ),
      ),
    ),
  }));
  const names =
    'int n = h * 6; float4 v = float4(1, -2, 3, 4) * h; float3 w = v.yzx + 1; int3 k = w * 2; float3x3 m = float3x3(w, v.xyz, 2, h, -1);';
  for (const batch of fc.sample(fc.array(value, { minLength: 4, maxLength: 4 }), 10)) {
    const fragment = hlslPixel(
      '',
      `${names} return float4(${batch.map((text) => `dot((float3)(${String(text)}), float3(1, 2, 4))`).join(', ')});`,
    );
    expect(await gpu.draw(programOf({ fragment })), fragment.text).toEqual(near(await drawByGlslang(fragment)));
  }
});
