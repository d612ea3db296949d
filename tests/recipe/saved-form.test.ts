import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typedToLinear } from '../../core/recipe/colour.ts';
import { formatSidecar, parseSidecar, type Sidecar } from '../../core/recipe/sidecar.ts';
import { refusal } from '../support/files.ts';

const FILE = '/art/ships/ship.ase.drydock.json';
const parse = (text: string) => parseSidecar(new TextEncoder().encode(text), FILE);

/** As the first release wrote it. It must open, whole, in every later one. */
const VERSION_1 = `{
  "version": 1,
  "settings": {
    "primary": [512, 60, 40], "secondary": [1, 2, 3], "dirt": 0.5, "dirtColor": [4, 5, 6], "alphaMask": false,
    "lightDirection": -30, "lightAltitude": 10, "lightColor": [7, 8, 9], "ambientColor": [10, 11, 12],
    "specularColor": [13, 14, 15], "specularPower": 8, "skybox": "../sky/dawn_0.tga",
    "rays": 64, "strength": 0.75, "size": 512, "minDistance": 0.5, "maxDistance": "25%", "margin": 4
  },
  "maps": [{ "slot": "misc", "file": "maps/team.png", "material": "hull", "occurrence": 1 }]
}`;

test('version 1 opens whole, with paths from its own folder', () => {
  const { settings, maps } = JSON.parse(VERSION_1) as Sidecar;
  expect(parse(VERSION_1)).toEqual({
    settings: { ...settings, skybox: '/art/sky/dawn_0.tga' },
    maps: [{ ...maps[0], file: '/art/ships/maps/team.png' }],
  });
});

test('a BOM, CRLF and backslashes change nothing', () => {
  expect(parse(`\uFEFF${VERSION_1.replaceAll('\n', '\r\n').replaceAll('/', '\\\\')}`)).toEqual(parse(VERSION_1));
});

test.each([
  ['"dirt": 0.5', '"dirt": 7', 4, '"dirt" must be a number from 0 to 1'],
  ['"version": 1', '"version": 99', 2, '"version"'],
  ['"rays": 64,', '"rays": 64', 7, 'not valid JSON'],
  ['"misc"', '"gloss"', 9, '"slot"'],
])('%s changed to %s is an error on its line', async (good, bad, line, message) => {
  const error = await refusal(Promise.resolve(VERSION_1.replace(good, bad)).then(parse));
  expect(error).toMatchObject({ file: FILE, line, message: expect.stringContaining(message) });
});

test('what is saved comes back', () => {
  const channel = fc.nat(2000);
  fc.assert(
    fc.property(fc.tuple(channel, channel, channel), fc.string({ unit: 'binary' }), (primary, material) => {
      const sidecar: Sidecar = {
        settings: { primary, skybox: '/art/ships/space' },
        maps: [{ slot: 'ao', file: '/art/maps/é ao.png', material }],
      };
      expect(parse(formatSidecar(sidecar, FILE))).toEqual(sidecar);
    }),
  );
});

test('a typed colour above 255 is brighter in proportion', () => {
  expect(typedToLinear([510, 0, 510])).toEqual([2, 0, 2]);
  expect(typedToLinear([188, 0, 0])[0]).toBeCloseTo(0.5029, 4);
});

test('endless nesting is refused by its limit', () => {
  expect(() => parse('['.repeat(100_000))).toThrow('256 levels of nesting');
});
