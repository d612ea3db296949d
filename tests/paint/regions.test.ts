import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Image } from '../../core/images/image.ts';
import { createMapRef } from '../../core/model/material.ts';
import { IDENTITY_FRAME, type Model } from '../../core/model/model.ts';
import { nameAmong, matchesOf } from '../../core/paint/regions/names.ts';
import { Painter } from '../../core/paint/painter.ts';
import type { Painting } from '../../core/paint/painting.ts';
import { parseSelector, spellSelector, type Region, type Selector } from '../../core/recipe/region.ts';
import { modelOf, rectangle } from '../support/flat-models.ts';
import '../support/seeded.ts';

const [TEAL, ORANGE, GREY] = [
  [0, 128, 128],
  [230, 120, 20],
  [110, 110, 110],
];
const WHOLE = rectangle(0, 0, 1, 1);
const HALVES = [rectangle(0, 0, 0.45, 1), rectangle(0.55, 0, 1, 1)];

function imageOf(side: number, colourAt: (x: number, y: number) => number[]): Image {
  const texels = Array.from({ length: side * side }, (_, at) => [...colourAt(at % side, Math.floor(at / side)), 255]);
  return {
    width: side,
    height: side,
    pixels: Uint8Array.from(texels.flatMap((texel) => texel.slice(0, 4).map(Math.round))),
  };
}

const mix = (from: number[], to: number[], share: number) => from.map((value, at) => value + share * (to[at] - value));
const texelOf = (image: Image | undefined, x: number, y = 10) => [
  ...(image?.pixels.subarray(4 * (y * image.width + x)).subarray(0, 3) ?? []),
];

function painterFor(model: Model, base: Image, ownMask?: Image) {
  const source = { layout: createMapRef(''), base, ownMask };
  return new Painter(model, () => Promise.resolve(source));
}

/** Each is `primary FROM`, `secondary FROM` or `none FROM`. */
function paint(model: Model, base: Image, ...rules: string[]) {
  const regions = rules.map((rule) => ({ team: rule.split(' ')[0], from: rule.replace(/^\w+ /, '') }) as Region);
  return painterFor(model, base).paint({ regions, whiten: false });
}

/** The red and green of the mask in the middle of each triangle, by its object and its first corner. */
function teamsOf({ model: { mesh, parts }, coats }: Painting) {
  return parts
    .flatMap(({ node, material, firstTriangle, triangleCount }) =>
      Array.from({ length: triangleCount }, (_, at) => {
        const corners = [...mesh.indices.subarray(3 * (firstTriangle + at)).subarray(0, 3)];
        const [u, v] = [0, 1].map((axis) =>
          corners.reduce((sum, each) => sum + mesh.uvSets[0][2 * each + axis] / 3, 0),
        );
        const mask = coats[material]?.mask;
        const [red, green] = mask
          ? texelOf(mask, Math.floor(u * mask.width), Math.floor((1 - v) * mask.height))
          : [0, 0];
        return { order: node * 1e3 + mesh.positions[3 * corners[0]], team: red ? 'P' : green ? 'S' : '-' };
      }),
    )
    .sort((a, b) => a.order - b.order)
    .map(({ team }) => team)
    .join('');
}

describe('by colour', () => {
  test('a flat paint becomes white, and all else keeps its bytes', async () => {
    const [coat] = (
      await paint(
        modelOf(WHOLE),
        imageOf(64, (x) => (x < 32 ? TEAL : GREY)),
        'primary 0,128,128',
      )
    ).coats;
    expect([31, 32].flatMap((x) => [texelOf(coat?.mask, x), texelOf(coat?.base, x)])).toEqual([
      [255, 0, 0],
      [255, 255, 255],
      [0, 0, 0],
      GREY,
    ]);
  });

  test('shading is taken along and kept', async () => {
    // 0,92,92 has half the light of the teal, and half of white is 188.
    const base = imageOf(64, (x) => (x < 48 ? TEAL : [0, 92, 92]));
    const [coat] = (await paint(modelOf(WHOLE), base, 'primary 0,128,128')).coats;
    expect(texelOf(coat?.mask, 60)).toEqual([255, 0, 0]);
    expect(Math.abs(texelOf(coat?.base, 60)[0] - 188)).toBeLessThan(6);
  });

  test.each([1, 2, 3])('an edge that is %i texels soft keeps its ramp, and none of the old colour', async (soft) => {
    const shareAt = (x: number) => Math.min(Math.max((x - 31) / (soft + 1), 0), 1);
    const [coat] = (
      await paint(
        modelOf(WHOLE),
        imageOf(64, (x) => mix(TEAL, GREY, shareAt(x))),
        'primary 0,128,128',
      )
    ).coats;
    for (let x = 28; x < 40; x++) {
      const [red, green, blue] = texelOf(coat?.base, x);
      expect(Math.max(Math.abs(red - green), Math.abs(red - blue))).toBeLessThanOrEqual(1);
      expect(Math.abs(texelOf(coat?.mask, x)[0] - 255 * (1 - shareAt(x)))).toBeLessThan(3);
    }
  });

  test('shadows and panel lines on a white paint are painted, and a grey part beside it is not', async () => {
    const greyAt = (x: number) => (x < 16 ? 150 : x === 20 ? 160 : x < 32 ? 255 : 255 - 4 * (x - 32));
    const base = imageOf(64, (x) => Array<number>(3).fill(greyAt(x)));
    const [coat] = (await paint(modelOf(WHOLE), base, 'primary 255,255,255')).coats;
    expect(Array.from({ length: 64 }, (_, x) => texelOf(coat?.mask, x)[0])).toEqual(
      Array.from({ length: 64 }, (_, x) => (x < 16 ? 0 : 255)),
    );
  });

  test('the soft edge of a dark part is a mixture, and no panel line', async () => {
    const base = imageOf(64, (x) => Array<number>(3).fill(x < 16 ? 40 : x === 16 ? 126 : 255));
    const [coat] = (await paint(modelOf(WHOLE), base, 'primary 255,255,255')).coats;
    // 126 lies two fifths of the way from 40 to 255.
    expect([15, 16, 17].map((x) => texelOf(coat?.mask, x)[0])).toEqual([0, 102, 255]);
  });

  test('between two regions nothing is left unpainted', async () => {
    const base = imageOf(64, (x) => mix(TEAL, ORANGE, Math.min(Math.max((x - 31) / 2, 0), 1)));
    const [coat] = (await paint(modelOf(WHOLE), base, 'primary 0,128,128', 'secondary 230,120,20')).coats;
    expect(texelOf(coat?.base, 32)).toEqual([255, 255, 255]);
    expect(texelOf(coat?.mask, 32)[0]).toBeCloseTo(128, -0.5);
    expect(texelOf(coat?.mask, 32)[1]).toBeCloseTo(128, -0.5);
  });

  test("a palette's cell is taken whole or not at all, whatever lies beside it", async () => {
    for (const cell of [1, 4]) {
      const base = imageOf(16 * cell, (x) => mix(TEAL, GREY, Math.floor(x / cell) / 15));
      const [coat] = (await paint(modelOf(WHOLE), base, 'primary 0,128,128')).coats;
      const reds = Array.from({ length: base.width }, (_, x) => texelOf(coat?.mask, x)[0]);
      expect(new Set(reds)).toEqual(new Set([0, 255]));
    }
  });

  test('a tolerance of 0 takes the one colour, and a wider one never takes less', async () => {
    const base = imageOf(16, (x, y) => [16 * x, 128, 16 * y]);
    const counts: number[] = [];
    for (const tolerance of [0, 15, 30, 60]) {
      const [coat] = (await paint(modelOf(WHOLE), base, `primary 0,128,128~${tolerance}`)).coats;
      counts.push(coat?.mask.pixels.filter((value, at) => at % 4 === 0 && value > 0).length ?? 0);
    }
    expect(counts[0]).toBe(1);
    expect(counts).toEqual([...new Set(counts)].sort((a, b) => a - b));
  });

  test('a colour that the model does not show is a warning with those that it does', async () => {
    const base = imageOf(16, (x) => (x < 8 ? TEAL : ORANGE));
    const painting = await paint(modelOf(rectangle(0.1, 0.1, 0.11, 0.11)), base, 'primary 230,120,20');
    expect([painting.unmatched, painting.warnings]).toEqual([
      [0],
      [expect.stringMatching(/matches nothing.* 0,128,128$/)],
    ]);
  });

  test('vertex colours are picked by triangle, and made white', async () => {
    const model = modelOf(HALVES.flat());
    model.materials[0].usesVertexColours = true;
    model.mesh.colours = Float32Array.from(
      [TEAL, ORANGE].flatMap((colour) => Array<number[]>(6).fill(colour).flat()),
      (byte) => byte / 255,
    );
    const painting = await paint(
      model,
      imageOf(1, () => [255, 255, 255]),
      'secondary 230,120,20',
    );
    const { colours = [], indices } = painting.model.mesh;
    expect(teamsOf(painting)).toBe('--SS');
    expect([0, 11].map((corner) => Math.round(255 * colours[3 * indices[corner] + 1]))).toEqual([128, 255]);
  });
});

describe('by material, object and island', () => {
  const plain = imageOf(64, () => TEAL);

  test('objects with texels of their own share one mask, whose gutters go to the nearer', async () => {
    const model = modelOf(...HALVES);
    const painting = await paint(model, plain, 'primary object:Object 1');
    expect(painting.model).toBe(model);
    expect([30, 33].map((x) => texelOf(painting.coats[0]?.mask, x)[0])).toEqual([0, 255]);
  });

  test.each([
    ['stacked', WHOLE, plain],
    ['on a palette', rectangle(0.5, 0.5, 0.501, 0.501), plain],
    ['with no map', WHOLE, imageOf(1, () => TEAL)],
  ])('objects that are %s get a material for each team', async (_, corners, base) => {
    const rules = ['primary object:Object 1', 'secondary object:Object 2', 'primary object:Object 3'];
    const painting = await paint(modelOf(corners, corners, corners, corners), base, ...rules);
    expect(teamsOf(painting)).toBe('--PPSSPP');
    expect(painting.model.materials.map(({ name }) => name)).toEqual(['paint', 'paint.primary', 'paint.secondary']);
    expect([painting.sources, [...(painting.triangleSources ?? [])]]).toEqual([
      [0, 0, 0],
      [0, 1, 2, 3, 6, 7, 4, 5],
    ]);
  });

  test('a later region goes over an earlier, and takes away', async () => {
    const teams = async (...rules: string[]) => teamsOf(await paint(modelOf(...HALVES), plain, ...rules));
    expect(await teams('primary material:paint', 'none object:Object 0')).toBe('--PP');
    expect(await teams('primary 0,128,128', 'secondary object:object 0')).toBe('SSPP');
    expect(await teams('secondary object:Object 0', 'primary 0,128,128')).toBe('PPPP');
    expect(await teams('primary material:PAI*', 'none 0,128,128')).toBe('----');
  });

  test('one instance of a mesh is painted alone, and the others stay instances', async () => {
    const model = modelOf(WHOLE, [], []);
    model.parts.length = 1;
    model.copies = [1, 2].map((node) => ({ node, of: 0, frame: [...IDENTITY_FRAME] }));
    const painting = await paint(model, plain, 'primary object:Object 2');
    expect([teamsOf(painting), painting.model.copies?.length, [...(painting.triangleSources ?? [])]]).toEqual([
      '--PP',
      1,
      [0, 1, 0, 1],
    ]);
  });

  test('lines keep the colour of a material whose triangles are painted', async () => {
    const model = modelOf(WHOLE);
    model.loose = [{ kind: 'lines', node: 0, material: 0, positions: new Float32Array(6) }];
    const painting = await paint(model, plain, 'primary material:paint');
    expect([teamsOf(painting), painting.coats.map(Boolean)]).toEqual(['PP', [false, true]]);
  });

  test('an island is found again after its object is turned, scaled and cut anew', async () => {
    const from = spellSelector(painterFor(modelOf(HALVES.flat()), plain).islandsOf(0).selectorAt(7) as Selector);
    const later = modelOf([rectangle(0.55, 0, 1, 0.5), HALVES[0], rectangle(0.55, 0.5, 1, 1)].flat());
    later.mesh.positions = later.mesh.positions.map((value, at) => (at % 3 < 2 ? -3 * value : value));
    later.nodes[0].frame = [-3, 0, 0, 0, -3, 0, 0, 0, 1, 0, 0, 0];
    expect(teamsOf(await paint(later, plain, `primary ${from}`))).toBe('PPPP--');
  });

  test('a name that matches nothing is a warning with the nearest', async () => {
    const { warnings, coats } = await paint(modelOf(WHOLE), plain, 'primary material:piant', 'primary object:Objcet 0');
    expect([warnings, coats]).toEqual([
      [expect.stringContaining('Did you mean "paint"?'), expect.stringContaining('Did you mean "Object 0"?')],
      [undefined],
    ]);
  });
});

describe("the artist's own mask", () => {
  const own = imageOf(64, (x) => (x < 16 ? [0, 255, 90] : [0, 0, 40]));
  const base = imageOf(64, (x) => (x < 32 ? TEAL : ORANGE));

  test('stays under the regions, with its dirt and the paint below it', async () => {
    const regions: Region[] = [{ team: 'primary', from: '230,120,20' }];
    const [coat] = (await painterFor(modelOf(WHOLE), base, own).paint({ regions, whiten: false })).coats;
    expect([texelOf(coat?.mask, 5), texelOf(coat?.base, 5), texelOf(coat?.mask, 50)]).toEqual([
      [0, 255, 90],
      TEAL,
      [255, 0, 40],
    ]);
  });

  test('has the paint below it made neutral by Whiten', async () => {
    const model = modelOf(WHOLE);
    model.materials[0].maps.misc = createMapRef('misc.png');
    const [coat] = (await painterFor(model, base, own).paint({ regions: [], whiten: true })).coats;
    expect([coat?.mask, texelOf(coat?.base, 5), texelOf(coat?.base, 20)]).toEqual([own, [255, 255, 255], TEAL]);
  });
});

test('a draft has the tones of the final mask, and a painter gives the same bytes whatever it did before', async () => {
  const base = imageOf(64, (x) => mix(TEAL, [0, 100, 100], Math.floor(x / 16) / 3));
  const painter = painterFor(modelOf(WHOLE), base);
  await painter.reach('material:paint', 16);
  const settings = { regions: [{ team: 'primary' as const, from: '0,128,128' }], whiten: false };
  const [[draft], [final]] = [
    (await painter.paint(settings, { mostSide: 16 })).coats,
    (await painter.paint(settings)).coats,
  ];
  expect(texelOf(draft?.base, 10)).toEqual(texelOf(final?.base, 40));
  expect(final).toEqual((await paint(modelOf(WHOLE), base, 'primary 0,128,128')).coats[0]);
});

test('the name of any one object picks it alone, among namesakes and wildcards', () => {
  const name = fc.constantFrom('a', 'A', 'a (1)', 'a (2)', '', '*', 'b:c@d');
  fc.assert(
    fc.property(fc.array(name, { minLength: 1, maxLength: 8 }), (names) => {
      for (const at of names.keys()) {
        const selector = parseSelector(`object:${nameAmong(names, at)}`);
        expect(selector?.by === 'object' && matchesOf(names, selector.name)).toEqual([at]);
      }
    }),
  );
});

test('a selector is read as it is spelled, and other text is refused', () => {
  const [byte, share] = [fc.nat(255), fc.nat(1e4).map((steps) => steps / 1e4)];
  const name = fc.string({ minLength: 1, unit: 'grapheme' });
  const selector = fc.oneof(
    fc.record({ by: fc.constant('colour'), colour: fc.tuple(byte, byte, byte), tolerance: fc.nat(100) }),
    fc.record({ by: fc.constantFrom('material', 'object'), name }),
    fc.record({ by: fc.constant('island'), name, at: fc.tuple(share, share, share) }),
  );
  fc.assert(
    fc.property(selector, (each) => {
      expect(parseSelector(spellSelector(each as Selector))).toEqual(each);
    }),
  );
  for (const text of ['', 'hull', '1,2', '1,2,256', '1,2,3~', '1,2,3~101', 'material:', 'island:a', 'island:a@0,0,2'])
    expect(parseSelector(text)).toBeUndefined();
});
