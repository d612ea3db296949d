import { expect, test } from 'vitest';
import { halfValues } from '../../core/images/half.ts';
import { loadSkybox } from '../../pipeline/images/load-skybox.ts';
import { CUBE_FACES, directionOf } from '../../scripts/space-skybox/cube.ts';
import { memoryFiles, refusal, type Contents } from '../support/files.ts';
import { expectColour, makePng, solidPng } from '../support/pictures.ts';
import { makeDds, makeHdr } from '../support/textures.ts';

const load = (contents: Contents) => loadSkybox(Object.keys(contents)[0], memoryFiles(contents));
const lightOf = (bytes: Uint8Array) => [...new Uint16Array(bytes.buffer)].map((half) => halfValues()[half]);
const colourOf = (direction: number[]) => direction.map((value) => Math.round(127.5 + 127.5 * value));

test('each texel made from a panorama shows what lies in its direction', async () => {
  const panorama = makePng(64, 32, (x, y) => {
    const [turn, rise] = [((x + 0.5) / 32 - 1) * Math.PI, (0.5 - (y + 0.5) / 32) * Math.PI];
    return colourOf([Math.sin(turn) * Math.cos(rise), Math.sin(rise), -Math.cos(turn) * Math.cos(rise)]);
  });
  const { side, isHalfFloat, bytes } = await load({ '/sunset_2.png': panorama });
  expect([side, isHalfFloat]).toEqual([16, false]);
  for (let at = 0; at < 6 * 256; at++) {
    const direction = directionOf(CUBE_FACES[at >> 8], at & 15, (at >> 4) & 15, 16);
    expectColour([...bytes.subarray(4 * at, 4 * at + 3)], colourOf(direction.toArray()));
  }
});

test('an HDR panorama keeps its range', async () => {
  const sky = await load({
    '/sky.hdr': makeHdr('-Y 2 +X 4', Array.from({ length: 8 }, () => [200, 16, 1, 136]).flat()),
  });
  expect(lightOf(sky.bytes)).toEqual(Array.from({ length: 6 }, () => [200, 16, 1, 1]).flat());
});

test.each([
  ['a DX10 header', 41, { 136: 4 }],
  ['a plain header', 'r\0\0\0', { 112: 0xfe00 }],
])('a cube map with %s gives its faces in order, past their mip levels', async (_, format, words) => {
  const faces = [1, 2, 3, 4, 5, 6];
  const data = Float32Array.from(faces.flatMap((light) => [light, light, light, light, 99]));
  const sky = await load({ '/sky.dds': makeDds(2, 2, format, data, { 28: 2, ...words }) });
  expect([sky.side, sky.isHalfFloat]).toEqual([2, true]);
  expect(lightOf(sky.bytes).filter((__, at) => at % 16 === 12)).toEqual(faces);
});

test('says what a skybox may be', async () => {
  expect((await refusal(load({ '/sky.png': solidPng(1, 2, 3) }))).message).toContain('panorama');
  const uneven = [0, 1, 2, 3, 4, 5].map((face) => [`/sky_${face}.png`, makePng(1 + face, 1 + face, () => [])]);
  expect((await refusal(load(Object.fromEntries(uneven)))).message).toContain('squares of one size');
});
