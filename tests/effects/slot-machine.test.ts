import { readFileSync } from 'node:fs';
import { join } from 'pathe';
import { describe, expect, test } from 'vitest';
import { valueAt } from '../../core/effects/drivers.ts';
import { showValues } from '../../scripts/slot-machine/show.ts';
import { drydock, REPOSITORY } from '../support/cli.ts';
import { useDrawing } from '../support/drawing.ts';
import { tempFolder } from '../support/files.ts';
import { expectColour, makePng, readPicture, solidPng } from '../support/pictures.ts';

const draw = useDrawing();
const CABINET = join(REPOSITORY, 'assets/models/slot-machine/slot-machine.obj');

/** Low bits that are all set must not spill into the word. */
const bytesOf = (word) => [((word >> 11) << 3) | 7, (((word >> 5) & 63) << 2) | 3, ((word & 31) << 3) | 7];
const wordOf = ([red, green, blue]) => ((red >> 3) << 11) | ((green >> 2) << 5) | (blue >> 3);

/** Draws a stripe for each word, and gives their colours. A widget's texel holds its column, its row and its number. */
async function stripes(words, set, { bump = [128, 128, 255], ...settings } = {}) {
  const files = {
    entSkin1: solidPng(40, 60, 80),
    entSkin2: solidPng(...bump),
    entSkin3: makePng(words.length, 1, (x) => bytesOf(words[x])),
    entSkin4: solidPng(51, 102, 30),
    ...Object.fromEntries([1, 2, 3, 4].map((n) => [`mtlSkin${n}`, makePng(255, 255, (x, y) => [x, y, 50 * n])])),
  };
  const picture = await draw('shape:plane', {
    effect: join(REPOSITORY, 'assets/effects/slot-machine.fx'),
    files: Object.fromEntries(Object.entries(files).map(([name, png]) => [`${name}.png`, png])),
    textures: Object.fromEntries(Object.keys(files).map((name) => [name, `${name}.png`])),
    set,
    pixels: [96, 96],
    lightColor: [255, 255, 255],
    lightDirection: 0,
    lightAltitude: 0,
    ...settings,
  });
  const { left, width } = picture.covered();
  return words.map((_, at) => picture.pixel(Math.floor(left + ((at + 0.5) * width) / words.length), 48));
}

describe('the effect', () => {
  test.each([0xa5a, 0xf5a5])('parameter %i lights the lamps that share a bit with it', async (parameter) => {
    const words = [...Array.from({ length: 12 }, (_, bit) => 1 << bit), 0, 0x003, 0x00a, 0xfff];
    const colours = await stripes(words, { vecSkill41: [parameter] });
    for (const [at, word] of words.entries())
      expectColour(colours[at], word & parameter ? [91, 162, 110] : [40, 60, 80]);
  });

  test('the lowest widget bit wins, moves only while its bit is on, and switches lamps off', async () => {
    const words = [0x1000, 0x2001, 0x4002, 0x8003, 0xf004, 0xc004, 0x6ff4];
    const colours = await stripes(words, { vecSkill41: [0x5fff], matMtl: [0.2, 0.4, -0.4, 0.4, 3.6] });
    const rowsAndWidgets = [102, 50, 51, 100, 204, 150, 51, 200, 204, 50, 204, 150, 51, 100];
    for (const [at, colour] of colours.entries())
      expectColour(colour, [102, ...rowsAndWidgets.slice(2 * at, 2 * at + 2)]);
  });

  test('the low four bits choose among the sixteen numbers, row by row', async () => {
    const channels = Array.from({ length: 16 }, (_, channel) => channel);
    const set = { vecSkill41: [0x8000], matMtl: channels.map((channel) => (15 * channel) / 255) };
    const colours = await stripes(
      channels.map((channel) => 0x8000 | channel),
      set,
    );
    for (const channel of channels) expectColour(colours[channel], [102, (51 + 15 * channel) % 255, 200]);
  });

  test.each([
    ['right', [218, 128, 218], { lightDirection: 45 }, 1],
    ['left', [37, 128, 218], { lightDirection: 45 }, 0],
    ['up', [128, 218, 218], { lightAltitude: 45 }, 1],
  ])('a bump that leans %s is lit as on paper', async (_, bump, light, sun) => {
    const [colour] = await stripes([0], { Shade: [0.25] }, { bump, ...light });
    expectColour(
      colour,
      [40, 60, 80].map((byte) => byte * (0.25 + 0.75 * sun)),
    );
  });
});

describe('the cabinet', () => {
  const { vecSkill41, matMtl } = showValues();

  test('ships with the values that its script makes', () => {
    const { settings } = JSON.parse(readFileSync(`${CABINET}.drydock.json`, 'utf8'));
    expect(settings.tuning).toEqual([{ values: { vecSkill41, matMtl } }]);
  });

  test('blinks all twelve lamps, stops its reels in turn, and loops', () => {
    const words = Array.from({ length: 200 }, (_, tenth) => valueAt(vecSkill41, tenth / 10)[0]);
    expect([words.reduce((a, b) => a | b), words.reduce((a, b) => a & b)]).toEqual([0x1fff, 0x1000]);
    const moving = (time) => valueAt(matMtl, time).map((offset, at) => +(offset !== valueAt(matMtl, time + 0.1)[at]));
    expect([0.5, 3, 4.5, 5.5, 7].map((time) => moving(time).join(''))).toEqual(['000', '111', '011', '001', '000']);
    for (const offset of valueAt(matMtl, 20)) expect((valueAt(matMtl, 0)[0] - offset + 0.5) % 1).toBeCloseTo(0.5);
  });

  test('opens with its effect, skins and timed values', async () => {
    const [flash, dark] = [await draw(CABINET, { time: 14.1 }), await draw(CABINET, { time: 14.3 })];
    const light = ({ data }) => data.reduce((sum, byte) => sum + byte, 0);
    expect(light(flash)).toBeGreaterThan(light(dark) + 12 * 255);
  });
});

test('slot-palette writes the same named swatches for Photoshop and GIMP, and the gradient', async () => {
  const folder = tempFolder({});
  expect((await drydock(['effect', 'slot-palette', '-o', 'out'], folder)).status).toBe(0);

  const [header, , , , ...rows] = readFileSync(`${folder}/out/slot-machine.gpl`, 'utf8').trimEnd().split('\n');
  const swatches = rows
    .filter((row) => !row.startsWith('#'))
    .map((row) => row.split('\t'))
    .map(([bytes, name]) => [name, bytes.trim().split(/ +/).map(Number)]);
  const words = Object.fromEntries(swatches.map(([name, colour]) => [name, wordOf(colour)]));
  expect([header, new Set(Object.values(words)).size]).toEqual(['GIMP Palette', 1 + 12 + 64]);
  expect(words).toMatchObject({ 'Bump map only': 0, 'Lamp 1': 1, 'Lamp 12': 0x800, 'Widget 4 channel 15': 0x800f });

  const aco = readFileSync(`${folder}/out/slot-machine.aco`);
  let at = 4 + 10 * 77;
  expect([aco.readUInt32BE(0), aco.readUInt32BE(at)]).toEqual([0x1_0000 + 77, 0x2_0000 + 77]);
  at += 4;
  const named = swatches.map(() => {
    const [start, length] = [at, aco.readUInt32BE(at + 10)];
    at += 14 + 2 * length;
    const name = new TextDecoder('utf-16be').decode(aco.subarray(start + 14, at - 2));
    return [name, [2, 4, 6].map((offset) => aco.readUInt16BE(start + offset) / 257)];
  });
  expect([named, at]).toEqual([swatches, aco.length]);
  expect(readPicture(readFileSync(`${folder}/out/widget-gradient.png`)).pixel(10, 255)).toEqual([255, 10, 0]);
});
