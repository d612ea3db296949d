import { describe, expect, test } from 'vitest';
import { findDialect } from '../../core/effects/dialects.ts';
import { readFx } from '../../core/effects/fx/read-fx.ts';
import { candidatesFor } from '../../core/effects/guessing/candidates.ts';
import { unknownsOf } from '../../core/effects/guessing/unknowns.ts';
import { forListing } from '../../core/effects/problems.ts';
import { memoryFiles, type Contents } from '../support/files.ts';

function read(text: string, others: Contents = {}, file = '/game/a.fx') {
  const context = { file, files: memoryFiles({ [file]: text, ...others }), root: '/game', choices: {} };
  const { effects, diagnostics } = readFx(new TextEncoder().encode(text), context);
  const [effect] = effects;
  return {
    effect,
    passes: effect?.techniques[0].passes,
    parameter: (name: string) => effect.parameters.find((each) => each.name === name),
    problems: forListing(diagnostics, file).map(({ line, severity, message }) => `${line} ${severity}: ${message}`),
  };
}

const VERTEX = 'float4x4 wvp : WorldViewProjection; float4 vs(float4 p : POSITION) : POSITION { return mul(p, wvp); }';
const shading = (globals: string, colour: string, states = '') => `${VERTEX} ${globals}
  float4 ps() : COLOR { return ${colour}; }
  technique t { pass p { VertexShader = compile vs_2_0 vs(); PixelShader = compile ps_2_0 ps(); ${states} } }`;

describe('states', () => {
  test('have their defaults, ignore case, take numbers and variables, and last into the next pass', () => {
    const { passes } = read(`int mode = 2; technique t {
      pass a { }
      pass b { CULLMODE = <mode>; alphablendenable = TRUE; SrcBlend = 5; DestBlend = InvSrcAlpha; }
      pass c { ZEnable = false; ColorWriteEnable = Red | Alpha; } }`);
    const blend = { source: 'source-alpha', destination: 'one-minus-source-alpha' };
    expect(passes.map(({ state }) => state)).toEqual([
      { depthTest: 'less-equal', writesDepth: true, cull: 'back', isWireframe: false },
      { depthTest: 'less-equal', writesDepth: true, cull: 'front', isWireframe: false, blend },
      expect.objectContaining({
        depthTest: 'always',
        writesDepth: false,
        blend,
        colourMask: [true, false, false, true],
      }),
    ]);
  });

  test('are checked in every pass', () => {
    expect(
      read('technique a-b {\npass { CullMode = Left; }\npass { Shiny = 1;\nZFunc = ; } }').problems.map((each) =>
        each.slice(0, 30),
      ),
    ).toEqual(['1 error: a hyphen cannot be in', '4 error: expected a value, not']);
    expect(read('technique t {\npass { CullMode = Left; }\npass { Shiny = 1; } }').problems).toEqual([
      "2 error: CullMode cannot be 'Left': it is one of none, cw, ccw",
      '3 warning: the state Shiny is not applied',
    ]);
  });

  test("assembly is checked at the file's own lines after a syntax error, and overlaps are noted", () => {
    const { problems } = read(
      `Tell me if this is wrong:
      float4x4 a, b;
      technique two-words { pass {
        VertexShaderConstant[0] = <a>;
        VertexShaderConstant[3] = <b>;
        VertexShader = asm { vs.1.1
          /* a comment
             of two lines */
          dcl_position v0
          and oPos, v0, c0
        }; } }`,
      {},
      '/game/listing.txt',
    );
    expect(problems).toEqual([
      expect.stringMatching(/^1 warning: the code starts on line 2/),
      expect.stringMatching(/^3 error: a hyphen/),
      "5 warning: 'b' takes c3 to c6, which overlaps 'a' in c0 to c3",
      expect.stringMatching(/^10 error: 'and' is not an instruction/),
    ]);
  });

  test('a technique that cannot be drawn gives way to the next', () => {
    const { effect, problems } = read('technique a { pass { PixelShader = asm { ps_3_0 }; } } technique b { pass {} }');
    expect(effect.techniques.map(({ name }) => name)).toEqual(['b']);
    expect(problems).toEqual([expect.stringMatching(/warning: .*left out/)]);
  });
});

describe('binding', () => {
  test('matrices are turned for the way that the file multiplies', () => {
    const text = shading('', '1');
    expect(read(text).parameter('wvp')).toMatchObject({ source: { transposed: true } });
    expect(read(text.replace('p, wvp', 'wvp, p')).parameter('wvp')).toMatchObject({ source: { transposed: false } });
  });

  test('annotations shape a control', () => {
    const { parameter } = read(
      shading('float k < string UIName = "Gain"; float UIMin = -2; float UIMax = 3; > = 1;', 'k'),
    );
    expect(parameter('k')).toMatchObject({ source: [1], control: { label: 'Gain', min: -2, max: 3 } });
  });

  test('a texture has its own name, its sampler states, and a file from inside the root only', () => {
    const text = (path: string) =>
      shading(
        `texture skin < string ResourceName = "${path}"; >;
        sampler s = sampler_state { Texture = <skin>; MagFilter = POINT; AddressU = Clamp; };`,
        'tex2D(s, 0)',
      );
    const files = { '/game/Maps/A.png': '', '/secret.png': '' };
    expect(read(text(String.raw`C:\\art\\maps\\a.png`), files).parameter('skin')).toMatchObject({
      file: { found: '/game/Maps/A.png' },
      filter: 'nearest',
      hasMipmaps: false,
      wrap: ['clamp', 'repeat'],
    });
    expect(read(text('../secret.png'), files).parameter('skin')).toMatchObject({ file: { found: null } });
  });

  test("GameStudio's sections are the user's own if there is a default.fx", () => {
    const text = `#include <transform>
      float4x4 matWorldViewProj; float4 vs(float4 p : POSITION) : POSITION { return DoTransform(p); }`;
    expect(read(text).parameter('matWorldViewProj')).toMatchObject({ source: { transform: 'worldViewProjection' } });
    const own =
      '//section: fog\nbroken\n//section: transform\nfloat mine; float4 DoTransform(float4 p) { return p * mine; }';
    expect(read(text, { '/game/default.fx': own }).parameter('mine')).toBeDefined();
  });
});

test('an effect is known by its content under any name', async () => {
  const files = memoryFiles({ '/a.txt': shading('', '1'), '/b.txt': 'a technique { to pass } the time' });
  expect((await findDialect('/a.txt', files))?.extensions).toContain('fx');
  expect(await findDialect('/b.txt', files)).toBeUndefined();
});

test('a script orders the passes whatever the case in which it names them', () => {
  const { passes, problems } = read(
    'technique t < string Script = "Pass=SECOND; Pass=FIRST;"; > { pass first { } pass second { } pass spare { } }',
  );
  expect(problems).toEqual([]);
  expect(passes.map(({ name }) => name)).toEqual(['second', 'first']);
});

test('a filter gets pixels and a key colour however it spells its need of them', () => {
  const { parameter } = read(`float2 screen : VIEWPORTPIXELSIZE; float4 key; sampler scene;
    float4 vs(float4 v : POSITION, inout float2 uv : TEXCOORD0) : POSITION { return float4(2 * v.xy / screen - 1, 0, 1); }
    float4 ps(float2 uv : TEXCOORD0) : COLOR { return all(tex2D(scene, uv) == key); }`);
  expect([parameter('screenPixels'), parameter('spriteKey')]).not.toContain(undefined);
});

describe('habits of games', () => {
  test('the view is right-handed for XNA, MonoGame and FX Composer, and else left-handed', () => {
    const plain = shading('', '1');
    const monoGame = plain.replace('vs_2_0', 'vs_4_0_level_9_1');
    const texts = [
      plain,
      monoGame.replace('technique', 'technique10'),
      monoGame,
      shading('float4x4 View;', '1'),
      shading('float Script : STANDARDSGLOBAL;', '1'),
    ];
    expect(texts.map((text) => read(text).effect.conventions.isLeftHanded)).toEqual([true, true, false, false, false]);
  });

  test("tModLoader's image is the picture, and its target is the middle", () => {
    const { parameter } = read(shading('float2 uImageSize1, uTargetPosition;', 'float4(uImageSize1, uTargetPosition)'));
    const size = { scene: 'viewportSize' };
    expect(parameter('uImageSize1')).toMatchObject({ source: size });
    expect(parameter('uTargetPosition')).toMatchObject({
      source: { lanes: [0, 1].map((lane) => ['/', { of: size, lane }, 2]) },
    });
  });

  test("a filter's noise texture is not given the scene", () => {
    const { parameter } = read(`sampler image, noiseMap;
      float4 ps(float2 uv : TEXCOORD0) : COLOR { return tex2D(image, uv) * tex2D(noiseMap, uv); }`);
    expect([parameter('image'), parameter('noiseMap')]).toMatchObject([{ target: 'the scene' }, { target: undefined }]);
  });

  test('a projection with no view beside it includes the view', () => {
    const placed = (position: string) =>
      read(
        `float4x4 View, Projection; float4 vs(float4 p : POSITION) : POSITION { return mul(${position}, Projection); }`,
      );
    expect(placed('p').parameter('Projection')).toMatchObject({ source: { transform: 'viewProjection' } });
    expect(placed('mul(p, View)').parameter('Projection')).toMatchObject({ source: { transform: 'projection' } });
  });

  test("vertex inputs that are not a model's become parameters", () => {
    const { effect } = read(`float4x4 WorldViewProjection;
      float4 vs(float4 p : POSITION, float birthTime : TEXCOORD0, float2 second : TEXCOORD1, float3 tangent : TEXCOORD2,
        float size : SIZE, float lifetime : TEXCOORD3) : POSITION { return mul(p + birthTime + second.x + tangent.x + size + lifetime, WorldViewProjection); }`);
    expect(effect.parameters.filter(({ name }) => name.startsWith('vertex.'))).toMatchObject([
      { name: 'vertex.birthTime', source: [0], unset: 'all' },
      { name: 'vertex.size', source: [1], unset: 'all' },
      { name: 'vertex.lifetime', source: [5], unset: 'all' },
    ]);
  });

  test('a morph target, which a model lacks, starts with no weight', () => {
    expect(read(shading('float MorphWeight0;', 'MorphWeight0')).parameter('MorphWeight0')).toMatchObject({
      source: [0],
    });
  });

  test('a technique whose geometry shader places the vertices is left out', () => {
    const { effect, problems } = read(`${VERTEX} float4 through(float4 p : POSITION) : POSITION { return p; }
      technique10 a { pass { SetVertexShader(CompileShader(vs_4_0, through())); SetGeometryShader(CompileShader(gs_4_0, gs())); } }
      technique10 b { pass { SetVertexShader(CompileShader(vs_4_0, through())); SetGeometryShader(NULL); } }`);
    expect(effect.techniques.map(({ name }) => name)).toEqual(['b']);
    expect(problems).toContainEqual(expect.stringMatching(/a geometry shader places these vertices.*left out/));
  });

  test("an array that goes into a loop's step is never guessed small", () => {
    const { effect, passes } = read(
      shading(
        'float steps[4]; float sum() { float n = 0; for (float x = 0; x < 1; x += steps[0]) n++; return n; }',
        'sum()',
      ),
    );
    const all = unknownsOf({ name: '', passes }, effect.parameters, []);
    const tried = candidatesFor(all[0], all, { radius: 1, centre: [0, 0, 0] }).values.flat();
    expect([all[0].name, Math.min(...tried)]).toEqual(['steps', 0.5]);
  });
});
