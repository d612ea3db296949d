import { expect, test } from 'vitest';
import type { Material, Rgb } from '../../core/model/material.ts';
import { shapeBin } from '../support/built-models.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { expectColour } from '../support/pictures.ts';
import { blendOf, stripedMaps } from '../support/striped-paint.ts';

const draw = useDrawing();

const primary: Rgb = [200, 20, 10];
const TINT: Rgb = [255, 128, 200];
const UNLIT: Partial<Material> = { diffuse: [1, 1, 1], selfIllumination: 1 };
const PBR = { ...UNLIT, pbr: { metalness: 0, roughness: 1, normalScale: 1, occlusionStrength: 1 } };

function drawPlane(material: Partial<Material>, drawing: Drawing = {}) {
  const bin = shapeBin('plane', material, ({ mesh }) => {
    mesh.colours = mesh.positions.map((_, at) => TINT[at % 3] / 255);
  });
  const look: Drawing = { primary, specularColor: [0, 0, 0], toneMapping: 'off', pixels: [65, 65] };
  return draw('a.bin', { files: { 'a.bin': bin }, ...look, ...drawing });
}

test.each([
  ['the ship shader', UNLIT, 'final'],
  ['the ship shader with packed maps', UNLIT, 'optimized'],
  ['a PBR material', PBR, 'final'],
  ['a PBR material with packed maps', PBR, 'optimized'],
] as const)('%s leaves no pale fringe at the edge of a made mask', async (_, material, view) => {
  const drawing = { view, optimizeTextures: true };
  // The middle pixel lies between two texels.
  expectColour((await drawPlane({ ...material, maps: stripedMaps(2) }, drawing)).at(), blendOf(primary, 0.5));
  // Here it covers as many of each kind. A mipmap is rounded to bytes, which shows in a dark channel.
  expectColour((await drawPlane({ ...material, maps: stripedMaps(512) }, drawing)).at(), blendOf(primary, 0.5), 4);
  const tinted = await drawPlane({ ...material, maps: stripedMaps(512), usesVertexColours: true }, drawing);
  expectColour(tinted.at(), blendOf(primary, 0.5, TINT), 4);
});

test("an artist's misc map still multiplies, which is paler there", async () => {
  const [, green] = (await drawPlane({ ...UNLIT, maps: stripedMaps(512, false) })).at();
  expect(green).toBeGreaterThan(blendOf(primary, 0.5)[1] + 80);
});
