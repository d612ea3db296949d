import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { swizzled } from '../../core/images/swizzle.ts';
import { describeSaving, packMaps, type DecodedMaps } from '../../core/maps/packing.ts';
import { createMapRef, createMaterial, mapsOf, SLOTS, type Material, type Slot } from '../../core/model/material.ts';

/** Channels 0 and 255 are constant, and any other number is a pattern of its own. */
const imageOf = (channels: number[], width = 2): Image => ({
  width,
  height: 1,
  pixels: new Uint8Array(4 * width).map((_, at) => channels[at % 4] + (channels[at % 4] % 255 && at >> 2)),
});

const materialFor = (images: DecodedMaps, values: Partial<Material> = {}) =>
  createMaterial('', {
    maps: Object.fromEntries(Object.keys(images).map((slot) => [slot, createMapRef(slot)])),
    ...values,
  });

const SHIP = {
  diffuse: imageOf([1, 2, 3, 255]),
  misc: imageOf([4, 0, 5, 255]),
  ao: imageOf([6, 6, 6, 255]),
  normal: imageOf([7, 8, 9, 255]),
  specular: imageOf([10, 10, 10, 255]),
};

test('ten channels take three images', () => {
  const packing = packMaps([materialFor(SHIP)], [SHIP]);
  expect(packing.maps[0]).toEqual({
    diffuse: { image: 0, swizzle: 'rgb1' },
    ao: { image: 0, swizzle: 'aaa1' },
    normal: { image: 1, swizzle: 'rgb1' },
    specular: { image: 1, swizzle: 'aaa1' },
    misc: { image: 2, swizzle: 'r0g1' },
  });
  expect([packing.before, packing.after]).toEqual([
    { textures: 5, bytes: 40, samplers: 5 },
    { textures: 3, bytes: 24, samplers: 3 },
  ]);
  expect(describeSaving(packing)).toMatch(/5 textures into 3.*5 samplers to 3/);
});

test('a mask keeps its alpha, unless the material is opaque', () => {
  const images = { diffuse: imageOf([1, 2, 3, 4]), ao: SHIP.ao };
  expect(packMaps([materialFor(images)], [images]).maps[0].diffuse).toEqual({ image: 0, swizzle: 'rgba' });
  expect(packMaps([materialFor(images, { alphaMode: 'opaque' })], [images]).images).toHaveLength(1);
});

test.each([{ uv: 1 }, { isPixelated: true }, { wrap: ['clamp', 'repeat'] }, { transform: [2, 0, 0, 0, 1, 0] }])(
  'a map with %j shares no image',
  (layout) => {
    const images = { diffuse: SHIP.diffuse, ao: SHIP.ao };
    const material = materialFor(images);
    Object.assign(material.maps.ao!, layout);
    expect(packMaps([material], [images]).images).toHaveLength(2);
  },
);

/** The channels that the shader reads. */
function seenIn(slot: Slot, image: Image) {
  const special: Partial<Record<Slot, number[]>> = {
    diffuse: [0, 1, 2, 3],
    ao: [0],
    roughness: [0],
    metalness: [0],
    metalrough: [1, 2],
    opacity: [hasAlpha(image) ? 3 : 0],
    clearcoat: [0],
    clearcoatRoughness: [1],
    transmission: [0],
    thickness: [1],
    sheenRoughness: [hasAlpha(image) ? 3 : 0],
    iridescence: [0],
    iridescenceThickness: [1],
    specularIntensity: [hasAlpha(image) ? 3 : 0],
  };
  return (special[slot] ?? [0, 1, 2]).map((lane) => image.pixels.filter((_, at) => at % 4 === lane).join());
}

test('every map reads what it read, in its colour space, from no more textures, and packs again the same', () => {
  const channel = fc.constantFrom(0, 255, 255, 10, 20, 30, 40, 50, 60);
  const image = fc
    .tuple(fc.tuple(channel, channel, channel, channel), fc.constantFrom(2, 2, 3))
    .map((spec) => imageOf(...spec));
  const picks = fc.array(fc.dictionary(fc.constantFrom(...SLOTS), fc.nat(5)), { maxLength: 3 });
  fc.assert(
    fc.property(fc.array(image, { minLength: 6, maxLength: 6 }), picks, (pool, chosen) => {
      const sources: DecodedMaps[] = chosen.map((each) =>
        Object.fromEntries(Object.entries(each).map(([slot, at]) => [slot, pool[at!]])),
      );
      const materials = sources.map((each) => materialFor(each));
      const decoded = sources.map((each) => ({ ...each }));
      for (let round = 0; round < 2; round++) {
        const { images, maps, before, after } = packMaps(materials, decoded);
        expect(after.bytes).toBeLessThanOrEqual(before.bytes);
        maps.forEach((placed, material) => {
          for (const [slot, source] of mapsOf({ maps: sources[material] })) {
            const { image: index, swizzle } = placed[slot]!;
            expect(seenIn(slot, swizzled(images[index], swizzle))).toEqual(seenIn(slot, source));
            if (['diffuse', 'emissive', 'sheenColor'].includes(slot))
              expect([images[index].isColour, swizzle.slice(0, 3)]).toEqual([true, 'rgb']);
            else if (images[index].isColour) expect(swizzle).not.toMatch(/[rgb]/);
            [decoded[material][slot], materials[material].maps[slot]!.swizzle] = [images[index], swizzle];
          }
        });
      }
    }),
  );
});
