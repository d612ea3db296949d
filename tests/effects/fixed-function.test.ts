import { expect, test } from 'vitest';
import { TIME, type Formula } from '../../core/effects/effect.ts';
import type { Coordinates, FixedPixel, FixedVertex, Operation } from '../../core/effects/fixed-function/description.ts';
import { withAlphaTest, withFog } from '../../core/effects/fixed-function/finish.ts';
import { fixedPixel } from '../../core/effects/fixed-function/pixel.ts';
import { fixedVertex } from '../../core/effects/fixed-function/vertex.ts';
import { squareAse } from '../support/ase.ts';
import type { Drawing } from '../support/drawing.ts';
import { expectColour, makePng, solidPng } from '../support/pictures.ts';
import { makeDds } from '../support/textures.ts';
import { filesOn, flat, hlsl, strip, texture, useMadeEffects, type MadePass } from './made-effects.ts';

const draw = useMadeEffects();
const bytes = (shares: number[]) => shares.map((share) => Math.round(255 * share));

/** Draws each case's passes in a strip of its own, and compares the middle of that. */
async function expectStrips(cases: [passes: MadePass[], expected: number[]][], extras?: Drawing) {
  const passes = cases.flatMap(([own], at) =>
    own.map((pass): MadePass => ({ ...pass, vertex: strip(at, cases.length), draws: 'screen' })),
  );
  const picture = await draw('shape:cube', passes, { pixels: [5 * cases.length, 5], ...extras });
  cases.forEach(([, expected], at) =>
    expectColour([...picture.pixel(5 * at + 2, 2), 10 * at], [...bytes(expected), 10 * at]),
  );
}

const TEXEL = texture('texel', { standIn: [0.8, 0.4, 0.2, 0.6] });
const staged = (pixel: FixedPixel): MadePass[] => [{ fragment: fixedPixel(pixel) }];

test('every texture operation', async () => {
  // The texel is (0.8, 0.4, 0.2, 0.6), the diffuse colour (0.5, 0.2, 0.8, 0.25), and the factor (0.1, 0.5, 0.3, 0.75).
  const answers: Record<Exclude<Operation, `bump${string}`>, number[]> = {
    selectArg1: [0.8, 0.4, 0.2],
    selectArg2: [0.5, 0.2, 0.8],
    modulate: [0.4, 0.08, 0.16],
    modulate2x: [0.8, 0.16, 0.32],
    modulate4x: [1, 0.32, 0.64],
    add: [1, 0.6, 1],
    addSigned: [0.8, 0.1, 0.5],
    addSigned2x: [1, 0.2, 1],
    addSmooth: [0.9, 0.52, 0.84],
    subtract: [0.3, 0.2, 0],
    blendDiffuseAlpha: [0.575, 0.25, 0.65],
    blendTextureAlpha: [0.68, 0.32, 0.44],
    blendFactorAlpha: [0.725, 0.35, 0.35],
    blendCurrentAlpha: [0.575, 0.25, 0.65],
    blendTextureAlphaPM: [1, 0.48, 0.52],
    blendDiffuseColour: [0.65, 0.24, 0.32],
    preModulate: [0.8, 0.4, 0.2],
    modulateAlphaAddColor: [1, 0.52, 0.68],
    modulateInvAlphaAddColor: [1, 0.48, 0.52],
    modulateColorAddAlpha: [1, 0.68, 0.76],
    modulateInvColorAddAlpha: [0.7, 0.72, 1],
    dotProduct3: [0, 0, 0],
    multiplyAdd: [0.5, 0.58, 0.46],
    lerp: [0.53, 0.3, 0.62],
  };
  await expectStrips(
    Object.entries(answers).map(([operation, answer]) => {
      const colour = { operation: operation as Operation, arg0: { from: 'factor' as const } };
      return [staged({ factor: [0.1, 0.5, 0.3, 0.75], stages: [{ texture: TEXEL, colour }] }), answer];
    }),
  );
});

test('arguments, chains, bump maps and borders', async () => {
  const [file] = filesOn({ 'ramp.png': makePng(5, 5, (x, y) => [51 * x, 51 * y, 0]) });
  const ramp = { texture: texture('ramp', { file }), colour: { operation: 'selectArg1' } } as const;
  const bordered = texture('bordered', { file, wrap: ['border', 'repeat'], borderColour: [0, 0.4, 1, 1] });
  // Its slope is (1, 0), and its luminance 0.4.
  const slope = texture('slope', { standIn: [1, 128 / 255, 0.4] });
  const bumped = (operation: Operation, matrix: number[]) =>
    ({ texture: slope, colour: { operation }, bump: { matrix, luminance: [0.5, 0.3] } }) as const;
  const showAlpha = { colour: { operation: 'selectArg1', arg1: { from: 'current', replicatesAlpha: true } } } as const;
  const cases: [FixedPixel['stages'], number[]][] = [
    [[], [0.5, 0.2, 0.8]],
    [
      [{ texture: TEXEL, colour: { operation: 'selectArg1', arg1: { from: 'texture', isComplement: true } } }],
      [0.2, 0.6, 0.8],
    ],
    [
      [{ colour: { operation: 'add', arg1: { from: 'specular' }, arg2: { from: { value: [0.1, 0.1, 0.1] } } } }],
      [0.2, 0.3, 0.1],
    ],
    [
      [{ ...ramp, texture: TEXEL, alpha: { operation: 'add' } }, showAlpha],
      [0.85, 0.85, 0.85],
    ],
    [
      [{ texture: TEXEL, colour: { operation: 'dotProduct3', arg2: { from: 'texture' } } }, showAlpha],
      [0.76, 0.76, 0.76],
    ],
    [
      [{ ...ramp, texture: TEXEL, writesTemp: true }, { colour: { operation: 'modulate', arg1: { from: 'temp' } } }],
      [0.4, 0.08, 0.16],
    ],
    [
      [
        { texture: TEXEL, colour: { operation: 'preModulate' } },
        { texture: TEXEL, colour: { operation: 'selectArg2' } },
      ],
      [0.64, 0.16, 0.04],
    ],
    [
      [bumped('bumpEnvMap', [0.2, 0.4, 0, 0]), ramp],
      [0.6, 0.8, 0],
    ],
    [
      [bumped('bumpEnvMapLuminance', [0.2, 0.4, 0, 0]), ramp],
      [0.3, 0.4, 0],
    ],
    [
      [bumped('bumpEnvMap', [0.6, 0, 0, 0]), { ...ramp, texture: bordered }],
      [0, 0.4, 1],
    ],
  ];
  await expectStrips([
    ...cases.map(([stages, answer]): [MadePass[], number[]] => [staged({ stages }), answer]),
    [staged({ stages: [], addsSpecular: true }), [0.6, 0.4, 0.8]],
  ]);
});

test('blending, masks, the alpha test, the stencil and oblong matrices', async () => {
  const [under, over] = [{ fragment: flat(0.6, 0.2, 0.8, 1) }, flat(0.2, 0.4, 0.2, 0.4)];
  const blended = (operation: 'reverse-subtract' | 'max') =>
    ({ blend: { source: 'one', destination: 'one', operation } }) as const;
  const stencil = {
    reference: 3,
    readMask: 255,
    writeMask: 255,
    onFail: 'keep',
    onDepthFail: 'keep',
    onPass: 'replace',
  } as const;
  const whereMarked = { fragment: over, state: { stencil: { ...stencil, test: 'equal' as const } } };
  const source = Array.from({ length: 24 }, (_, at) => at / 25);
  const reading = (type: string, value: string) => [
    {
      fragment: hlsl(`${type}; float4 main() : COLOR { return float4(${value}, 1); }`, {
        m: { kind: 'numbers', name: 'm', size: 24, source },
      }),
    },
  ];
  await expectStrips([
    [
      [under, { fragment: over, state: blended('reverse-subtract') }],
      [0.4, 0, 0.6],
    ],
    [
      [under, { fragment: over, state: blended('max') }],
      [0.6, 0.4, 0.8],
    ],
    [
      [under, { fragment: over, state: { colourMask: [false, true, false, true] } }],
      [0.6, 0.4, 0.8],
    ],
    [
      [under, { fragment: withAlphaTest(over, 'greater', 102) }],
      [0.6, 0.2, 0.8],
    ],
    [
      [under, { fragment: withAlphaTest(over, 'greater-equal', 102) }],
      [0.2, 0.4, 0.2],
    ],
    [
      [under, { fragment: over, state: { depthBias: { constant: 1000, slope: 0 } } }],
      [0.6, 0.2, 0.8],
    ],
    [
      [under, whereMarked],
      [0.6, 0.2, 0.8],
    ],
    [
      [{ ...under, state: { stencil: { ...stencil, test: 'always' } } }, whereMarked],
      [0.2, 0.4, 0.2],
    ],
    [reading('float4x3 m', 'm[3]'), [0.36, 0.4, 0.44]],
    [reading('float3x4 m[2]', 'mul(m[1], float4(0, 0, 0, 1))'), [0.6, 0.76, 0.92]],
  ]);
});

test('cube maps, volumes, frames and sizes', async () => {
  const greys = (count: number) => Uint8Array.from({ length: 4 * count }, (_, at) => 51 * (at >> 2));
  const [cube, volume, ...faces] = filesOn({
    'cube.dds': makeDds(1, 1, 28, greys(6), { 136: 4 }),
    'volume.dds': makeDds(1, 1, 28, greys(4), { 24: 4, 112: 0x200000 }),
    ...Object.fromEntries([0, 1, 2, 3, 4, 5].map((face) => [`${face}.png`, solidPng(51 * face, 0, 0)])),
  });
  const looking = (lookUp: string, s: ReturnType<typeof texture>) => [
    { fragment: hlsl(`sampler s; float4 main() : COLOR { return ${lookUp}; }`, { s }) },
  ];
  const size = { kind: 'numbers', name: 'size', size: 4, source: { sizeOf: 'frames' } } as const;
  await expectStrips(
    [
      [looking('texCUBE(s, float3(0, -1, 0))', texture('cube', { file: cube })), [0.6, 0.6, 0.6]],
      [looking('texCUBE(s, float3(0, 0, 1))', texture('faces', { faces })), [0.8, 0, 0]],
      [looking('tex3D(s, float3(0, 0, 1.6))', texture('volume', { file: volume })), [0.4, 0.4, 0.4]],
      [looking('tex2D(s, 0)', texture('frames', { frames: { files: faces, seconds: 3 } })), [0.2, 0, 0]],
      [[{ fragment: hlsl('float4 size; float4 main() : COLOR { return size.zwzw; }', { size }) }], [0.25, 0.25, 0.25]],
    ],
    { time: 3.7 },
  );
});

const SQUARE = { files: { 'a.ase': squareAse() } };
const drawSquare = (vertex: FixedVertex, fragment = fixedPixel({ stages: [], addsSpecular: true }), extras = {}) =>
  draw('a.ase', [{ vertex: fixedVertex(vertex), fragment }], { ...SQUARE, ...extras });

test.each([true, false])('lighting and coordinates, when left-handed is %s', async (isLeftHanded) => {
  // The light stands 60 degrees above the square's normal.
  const scene = {
    isLeftHanded,
    lightDirection: 0,
    lightAltitude: 60,
    lightColor: [255, 255, 102],
    ambientColor: [51, 51, 51],
  };
  const lighting = { diffuse: [0.8, 0, 1, 1], ambient: [1, 0.5, 0, 1], emissive: [0, 0.1, 0.1, 0] };
  expectColour((await drawSquare({ lighting }, undefined, scene)).at(), bytes([0.6, 0.2, 0.3]));

  // Halfway between the light and a far eye is 30 degrees off the normal. The near corners differ a little.
  const shiny = { diffuse: [0], ambient: [0], specular: [1, 0.5, 0], shininess: [2], light: { specular: [1, 1, 1] } };
  expectColour((await drawSquare({ lighting: shiny }, undefined, scene)).at(), bytes([0.75, 0.375, 0]), 6);

  const coordinates: Coordinates[] = [{ from: 'sphere' }, { from: 'world-reflection' }, { from: 'normal' }];
  const shown =
    hlsl(`float4 main(float3 sphere : TEXCOORD0, float3 world : TEXCOORD1, float3 normal : TEXCOORD2) : COLOR {
    return float4(sphere.y, normalize(world).z, 0.5 + 0.3 * normal.z, 1); }`);
  const picture = await drawSquare({ coordinates }, shown, scene);
  expectColour(picture.at(), bytes([0.5, 1, isLeftHanded ? 0.2 : 0.8]), 2);
  expect(picture.at(0.5, 0.25)[0]).toBeLessThan(picture.at(0.5, 0.75)[0]);
});

test('texture transforms follow time, for rows and for columns', async () => {
  const matrix = (at: number) => ({ lanes: Array.from({ length: 16 }, (_, lane) => (lane === at ? TIME : 0)) });
  const coordinates = [
    { from: 0, transform: matrix(3) },
    { from: 0, transform: matrix(9), isForRows: true },
  ];
  const shown = hlsl('float4 main(float2 a : TEXCOORD0, float2 b : TEXCOORD1) : COLOR { return float4(a.x, b, 1); }');
  expectColour((await drawSquare({ coordinates }, shown, { time: 0.4 })).at(), bytes([0.4, 0, 0.4]));
});

test('fog goes by depth, after a compiled pixel stage too', async () => {
  const middle: Formula = [
    '/',
    ['+', { of: { scene: 'nearSide' }, lane: 0 }, { of: { scene: 'farSide' }, lane: 0 }],
    2,
  ];
  const density = { lanes: [['/', 0.5, middle]] };
  for (const [fog, clear] of [
    [{ mode: 'linear', start: [0], end: { lanes: [['*', 5, middle]] } }, 0.8],
    [{ mode: 'exp', density }, Math.exp(-0.5)],
    [{ mode: 'exp2', density }, Math.exp(-0.25)],
  ] as [FixedVertex['fog'], number][]) {
    const picture = await drawSquare({ fog }, withFog(flat(1, 0, 0, 1), [0, 0, 1, 1]));
    expectColour(picture.at(), bytes([clear, 0, 1 - clear]));
  }
});

test('a post-process reads the drawn scene the right way up, through a chain of targets', async () => {
  const maps = { diffuse: makePng(2, 2, (_, y) => (y === 0 ? [200, 100, 0] : [0, 50, 250])) };
  const scene = { ...SQUARE, maps };
  const plain = await draw('a.ase', [], { ...scene, isPostProcess: true });
  const reading = (target: string, result: string) =>
    hlsl(`sampler s; float4 main(float2 uv : TEXCOORD0) : COLOR { float4 c = tex2D(s, uv); return ${result}; }`, {
      s: texture(target, { target }),
    });
  const passes: MadePass[] = [
    { fragment: reading('scene', '-c'), target: 'negative' },
    { fragment: reading('negative', 'uv.y < 0.1 ? 0.2 : 1 + c') },
  ];
  const targets = [
    { name: 'scene', scale: 1, holdsScene: true },
    { name: 'negative', scale: 1, isFloat: true },
  ];
  const picture = await draw('a.ase', passes, { ...scene, targets, isPostProcess: true });
  expect(plain.at(0.5, 0.35)[0]).toBeGreaterThan(plain.at(0.5, 0.65)[0] + 50);
  for (const down of [0.35, 0.65, 0.98])
    expectColour(
      picture.at(0.5, down),
      plain.at(0.5, down).map((value) => 255 - value),
    );
  expectColour(picture.at(0.5, 0.05), [51, 51, 51]);
});

test('a pass clears before it draws', async () => {
  const passes = [{ fragment: flat(1, 0, 0, 1) }, { vertex: fixedVertex({}), fragment: flat(0, 1, 0, 1) }];
  const cleared = await draw(
    'a.ase',
    [passes[0], { ...passes[1], clear: { colour: [0, 0, 0.4, 0], depth: true } }],
    SQUARE,
  );
  expect([cleared.at(), cleared.at(0.02, 0.02)]).toEqual([
    [0, 255, 0],
    [0, 0, 102],
  ]);
});
