import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OPCODES } from '../../core/shaders/assembly/opcodes.ts';
import { assemblyToHlsl } from '../../core/shaders/assembly/translate.ts';
import '../support/seeded.ts';
import { near, NOT_DRAWN, useGpu } from './gpu.ts';
import { hlsl, messages, programOf } from './sources.ts';

const gpu = useGpu();

/** A bar stands for a line break. */
const translate = (text, stages?) =>
  assemblyToHlsl({ file: 'a.fx', line: 10, text: text.replaceAll('|', '\n') }, stages);
const problemsOf = (text) =>
  translate(text).diagnostics.map((each) => `${each.line} ${each.severity}: ${each.message}`);

function stage(text, stages?) {
  const translation = translate(text, stages);
  if (!translation.hlsl) throw new Error(problemsOf(text).join('\n'));
  return hlsl(translation.hlsl.text);
}

describe('vs.1.1', () => {
  const vertexConstants = [1, 2, 3, 4, 0.5, -2, 3, -0.25, 1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 2, 0, 1, 1, 1, 1];
  const fragment = hlsl('float4 main(float4 value : TEXCOORD0) : COLOR { return value; }');

  test.each([
    ['mov oT0, -c0.wzy', [-4, -3, -2, -2]],
    ['add r0, c0, c1|sub oT0, r0, c0.x', [0.5, -1, 5, 2.75]],
    ['mul r0, c0, c1|mad oT0, r0, c0.y, c0', [2, -6, 21, 2]],
    ['dp3 oT0.xz, c0, c1|dp4 oT0.w, c0, c1', [5.5, 0, 5.5, 4.5]],
    ['min oT0.xy, c0, c1|max oT0.zw, c0, c1', [0.5, -2, 3, 4]],
    ['slt oT0, c1, c0', [1, 1, 0, 1]],
    ['sge oT0, c1, c0', [0, 0, 1, 0]],
    ['rcp oT0.x, c0|rsq oT0.y, c1.w|exp oT0.z, c0.z|log oT0.w, c1.y', [0.25, 2, 8, 1]],
    ['expp oT0, c1.w', [0.5, 0.75, 0.8409, 1]],
    ['frc oT0, c1|logp oT0.y, c0.w', [0.5, 2, 0, 0.75]],
    ['lit oT0, c0', [1, 1, 16, 1]],
    ['lit oT0, c1.yxzz', [1, 0, 0, 1]],
    ['dst oT0, c0, c1', [1, -4, 3, -0.25]],
    ['mov r0, c0|m4x4 oT0, r0, c2', [5, 10, 6, 10]],
    ['mov r0, c0|m4x3 oT0, r0, c2', [5, 10, 6, 1]],
    ['mov r0, c0|m3x4 oT0, r0, c2', [1, 2, 6, 6]],
    ['mov r0, c0|m3x3 oT0, r0, c2|m3x2 oT0, r0, c4', [6, 6, 6, 1]],
    ['def c9, 1.75, 0, 0, 0|mov a0.x, c9.x|mov oT0, c[a0.x + 2]', [0, 1, 0, 2]],
    ['def c9, 7, 8, -1e1, .5f|mov a0.x, c0.w|mov oT0, c5[a0.x]', [7, 8, -10, 0.5]],
    ['mov a0.x, c1.y|mov oT0, c[a0.x]', [0, 0, 0, 0]],
    ['dcl_texcoord1 v2|dcl_normal v7|add oT0, v2, v7', [5, 6, 1, 1]],
    ['mov oT0, v7', [0.25, 0.75, 0, 1]],
  ])('%s', async (body, expected) => {
    const program = programOf({ vertex: stage(`vs.1.1|dcl_position v0|mov oPos, v0|${body}`), fragment });
    expect(await gpu.draw(program, { vertexConstants })).toEqual(near(expected));
  });
});

describe('ps.1.1 to ps.1.4', () => {
  // A texel holds its x, its y, its slice or face, and 1. Stage 0 reads (0, 1, 0, 1).
  const vertex = stage(`vs.1.1|dcl_position v0|mov oPos, v0
    def c0, 0.25, 0.75, 0.75, 0.5|def c1, 0.75, -0.25, 2, -1|def c2, 0.1, 0.6, 0.3, 0|def c3, 0.4, 0.2, 0.1, 0
    mov oT0, c0|mov oT1, c1|mov oT2, c2|mov oT3, c3|mov oD0, c1`);
  const values = {
    pixelConstants: [0.2, 0.4, 0.6, 0.8, 0.5, 0.25, -0.5, 3],
    bumpMatrix1: [0, 0, 0.5, 0],
    bumpMatrix2: [0.5, 0.25, 1, 0.5],
    bumpLuminance1: [0.5, 0.25],
  };
  const draw = (text, stages?) => gpu.draw(programOf({ vertex, fragment: stage(text, stages) }), values);

  test.each([
    ['ps.1.1|mov r0, v0', [0.75, 0, 1, 0]],
    ['ps.1.1|mul r0, c0, c1.a', [0.2, 0.4, 0.6, 0.8]],
    ['ps.1.1|mad r0, c0_bx2, c1, 1-c0', [0.5, 0.55, 0.3, 0.8]],
    ['ps.1.1|mov_x2 r0, -c0_bias', [0.6, 0.2, 0, 0]],
    ['ps.1.1|mov_x4_sat r1, c0|sub_d2 r0, r1, c0', [0.3, 0.3, 0.2, 0.1]],
    ['ps.1.1|lrp r0, c0, v0, c1', [0.55, 0.15, 0.4, 0.2]],
    ['ps.1.1|dp3 r0, c0, c0', [0.56, 0.56, 0.56, 0.56]],
    ['ps.1.1|mov r0, c0|cnd r0, r0.a, v0, c1', [0.75, 0, 1, 0]],
    ['ps.1.1|mov r0, c0|mov r0.rgb, r0.a|+mov r0.a, r0.b', [0.8, 0.8, 0.8, 0.6]],
    ['ps.1.2|cmp r0, c1, c0, v0', [0.2, 0.4, 1, 0.8]],
    ['ps.1.2|dp4 r0, c0, c1', [0.7, 0.7, 0.7, 0.7]],
    ['ps.1.1|tex t0|texcoord t1|add r0, t0, t1', [0.75, 1, 1, 1]],
    ['ps.1.1|tex t0|texreg2gb t1, t0|texkill t2|mov r0, t1', [0, 0, 0, 1]],
    ['ps.1.1|texcoord t0|texreg2ar t1, t0|mov r0, t1', [0, 0, 0, 1]],
    ['ps.1.2|texcoord t0|texreg2rgb t1, t0|mov r0, t1', [0, 1, 0, 1]],
    ['ps.1.1|texkill t1|mov r0, c0', NOT_DRAWN],
    ['ps.1.1|tex t0|texbem t1, t0|mov r0, t1', [0, 1, 0, 1]],
    ['ps.1.1|tex t0|texbeml t1, t0|mov r0, t1', [0, 0.25, 0, 0.25]],
    ['ps.1.2|texcoord t0|texdp3 t2, t0|mov r0, t2', [0.7, 0.7, 0.7, 0.7]],
    ['ps.1.2|texcoord t0|texdp3tex t2, t0|mov r0, t2', [1, 0, 0, 1]],
    ['ps.1.1|tex t0|texm3x2pad t2, t0|texm3x2tex t3, t0|mov r0, t3', [1, 0, 0, 1]],
    ['ps.1.2|tex t0|texm3x3pad t1, t0|texm3x3pad t2, t0|texm3x3 t3, t0|add r0, t3, c1', [0.25, 0.85, 0, 1]],
    ['ps_1_4|texld r3, t0|texcrd r1.xyz, t2|add_d8 r0, r3, r1_x2', [0.025, 0.275, 0.075, 0.125]],
    ['ps.1.4|texcrd r0.xy, t2_dz|mov r0.gb, c0.g', [0.3333, 0.4, 0.4, 0]],
    ['ps.1.4|texld r0, t0_dw.xyw', [1, 1, 0, 1]],
    ['ps.1.4|texcrd r1.xyz, t2|add r1, r1, c1|phase|texld r0, r1', [1, 1, 0, 1]],
    ['ps.1.4|cnd r0, c0, v0, c1', [0.5, 0.25, 1, 0]],
    ['ps.1.4|mov r1, c0|bem r2.rg, r1, r1|mov r0, r2', [0.7, 0.65, 0, 0]],
  ])('%s', async (text, expected) => expect(await draw(text)).toEqual(near(expected)));

  // The normal is (-0.25, 0.6, 0.2). Faces count +X, -X, +Y, -Y, +Z, -Z.
  test.each([
    ['texm3x3tex t3, t0', 2],
    ['texm3x3spec t3, t0, c4', 5],
    ['texm3x3vspec t3, t0', 0],
  ])('%s looks into face %i of a cube', async (last, face) => {
    const rows = 'def c3, 0, 0, 0.125, 0|def c4, 0, 0, 1, 0|tex t0|texm3x3pad t1, t0|texm3x3pad t2, t0';
    expect(await draw(`ps.1.1|${rows}|${last}|mul r0, t3, c3`)).toEqual(near([0, 0, face / 8, 0]));
  });

  test("a stage's shape and projection come from the host", async () => {
    expect(await draw('ps.1.1|tex t0|mov r0, t0', [{ shape: 'volume' }])).toEqual([0, 1, 1, 1]);
    expect(await draw('ps.1.1|tex t0|mov r0, t0', [{ isProjected: true }])).toEqual([1, 1, 0, 1]);
  });

  test('depth is written', async () => {
    for (const text of ['ps.1.3|tex t0|texm3x2pad t1, t0|texm3x2depth t2, t0', 'ps.1.4|mov r5, c0|phase|texdepth r5']) {
      const program = programOf({ vertex, fragment: stage(`${text}|mov r0, c0`) });
      expect(program.fragment.text).toContain('gl_FragDepth');
      await gpu.link(program);
    }
  });
});

test('lists what the host must fill', () => {
  expect(translate('ps.1.4|def c1, 0, 0, 0, 0|texld r2, t0|mad r0, r2, c1, c5')).toMatchObject({
    stage: 'fragment',
    constants: [5],
    samplers: [2],
  });
});

test('case, comments, spacing and line ends change nothing', () => {
  const code = (text) => translate(text).hlsl?.text.replace(/#line.*\n/g, '');
  const clean = code('ps.1.1|tex t0|mul r0.rgb, 1-t0, c0|+mov r0.a, c0');
  expect(clean).toContain('tex2D');
  expect(code('\ufeff// é\r\nPS_1_1 ; x\r\n\tTEX T0;\r/* and\n*/ Mul R0.RGB , 1 - t0,c[ 0 ]\r\n+ mov r0.a, c0')).toBe(
    clean,
  );
  expect(code('ps.1.1 tex t0 mul r0.rgb, 1-t0, c0 + mov r0.a, c0')).toBe(clean);
});

test.each([
  ['', /^10 error: .*start with its version/],
  ['|ps_2_0|mov oC0, c0', /^11 error: ps.2.0 assembly is not supported/],
  ['!!ARBfp1.0|END', /^10 error: OpenGL assembly \(!!ARBFP1.0\)/],
  ['ps.1.1|dp4 r0, c0, c0', /^11 error: 'dp4' is not an instruction of ps.1.1, only of vs.1.1, ps.1.2/],
  ['ps.1.1|mov r0, 0.5', /^11 error: the literal 0.5/],
  ['ps.1.1|mov r0, c8', /^11 error: c8 is out of range/],
  ['ps.1.1|add r0, c0', /^11 error: 'add' takes 3 operands, not 2/],
  ['ps.1.1|mov r0 c0', /^11 error: a comma is missing/],
  ['ps.1.1|mov r0, r1', /^11 error: r1 is read before/],
  ['ps.1.1|mov r1, c0', /^10 error: .*never writes its result, r0/],
  ['ps.1.1|mov r0, c0|mov c1, r0', /^12 error: c1 cannot be written/],
  ['ps.1.1|mov r0.r, c0', /^11 error: .*only .rgb, .a or both/],
  ['ps.1.1|mov r0, c0.bgra', /^11 error: .*cannot reorder/],
  ['ps.1.1|mov_x8 r0, c0', /^11 error: .*no modifier _x8/],
  ['ps.1.1|mov r0, c0|tex t0', /^12 error: 'tex' follows arithmetic/],
  ['ps.1.1|tex t0|texm3x2tex t1, t0|mov r0, t1', /^12 error: .*must follow texm3x2pad/],
  ['ps.1.1|tex t0|+mov r0, t0', /^12 error: '\+' pairs/],
  ['ps.1.1|def c0, 2, 0, 0, 0|mov r0, c0', /^11 warning: .*clamps/],
  ['ps.1.4|mov r0, t0', /^11 error: t0 holds coordinates/],
  ['ps.1.4|mov r0, c0|phase|phase', /^13 error: .*only one 'phase'/],
  ['ps.1.4|texld r0, t0|texld r0, t1', /^12 warning: .*stage 0 again/],
  [`ps.1.4${'|mov r0, c0'.repeat(10)}`, /^19 warning: .*only 8 arithmetic/],
  ['vs.1.1|mov oPos, v0', /^11 warning: v0 has no 'dcl', so it is taken to be position/],
  ['vs.1.1|mov oPos, c[a0.x]', /^11 error: a0 is read before/],
  ['vs.1.1|mov r0, c0|mov oPos, c1[r0]', /^12 error: .*through the address register/],
  ['vs.1.1|mov oPos.yx, c0', /^11 error: .yx is not a write mask/],
  ['vs.1.1|mov oPos, c0|mov r0, oPos', /^12 error: oPos can be written, but not read/],
  ['vs.1.1|def c0, 1, 2|mov oPos, c0', /^11 error: 'def' takes/],
])('one problem in %j', (text, expected) => expect(problemsOf(text)).toEqual([expect.stringMatching(expected)]));

test("the compiler's messages name the line of the file", () => {
  expect(messages({ fragment: stage('|ps.1.1|tex t3|mov r0, t3') })).toEqual([expect.stringMatching(/^fragment:11:/)]);
});

test('whatever passes the checks compiles, and nothing throws', () => {
  const operand = fc.constantFrom(
    ...'r0 r0 r1 r0.a r1.rgb -r0 1-r1 t0 t1 t2 t1_bx2 t0_dw c0 c1.w c[a0.x-1] v0 a0.x oT1 oFog 1 c[ r0_x2.a'.split(' '),
  );
  const preambles = {
    'vs.1.1': 'mov a0.x, c0|mov oPos, v0',
    'ps.1.3': 'tex t0|tex t1',
    'ps.1.4': 'texld r0, t0|texld r1, t1',
  };
  const line = fc
    .tuple(fc.constantFrom(...OPCODES), fc.array(operand, { minLength: 4, maxLength: 4 }))
    .map(([[name, { sources }], operands]) => `${name} ${operands.slice(0, sources + 1).join(', ')}`);
  let passed = 0;
  fc.assert(
    fc.property(fc.constantFrom(...Object.entries(preambles)), line, ([version, preamble], text) => {
      const { hlsl: source, stage: name = '' } = translate(`${version}|${preamble}|${text}|mov r0, c0`);
      if (source) passed += Number(programOf({ [name]: hlsl(source.text) }).uniforms.length > 0);
    }),
    { numRuns: 3000 },
  );
  expect(passed).toBeGreaterThan(50);
  fc.assert(fc.property(fc.string(), (text) => translate(`ps.1.4|${text}`).diagnostics.length > 0));
});
