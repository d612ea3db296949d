import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Color, Matrix3 } from 'three';
import { linearToSrgb } from '../../core/model/colour.ts';
import { squareImage } from '../images.ts';
import { hash } from '../noise.ts';
import { CUBE_FACES, directionOf, pixelOf } from './cube.ts';
import { drawPlanet, makeStars, nebula, type Star } from './sky.ts';

const SIZE = 1024;
const STAR_COUNT = 50_000;

/** In pixels: the spread of a star, and how far its halo is drawn. */
const STAR_RADIUS = 0.62;
const HALO_REACH = 4;

/** Stars are sized in pixels and not by angle, to be as sharp as the face can hold. */
function drawStars(pixels: Color[], face: Matrix3, stars: Star[]): void {
  const span = (middle: number): number[] =>
    Array.from({ length: 2 * HALO_REACH + 1 }, (_, step) => Math.round(middle) + step - HALO_REACH).filter(
      (at) => at >= 0 && at < SIZE,
    );
  for (const { direction, light } of stars) {
    const centre = pixelOf(face, direction, SIZE);
    if (!centre) continue;
    for (const y of span(centre[1])) {
      for (const x of span(centre[0])) {
        const distance = Math.hypot(x - centre[0], y - centre[1]);
        const share = Math.exp(-((distance / STAR_RADIUS) ** 2)) + 0.04 * Math.exp(-1.2 * distance);
        pixels[y * SIZE + x].add(light.clone().multiplyScalar(share));
      }
    }
  }
}

function drawFace(face: Matrix3, stars: Star[]): Uint8ClampedArray {
  const directions = Array.from({ length: SIZE * SIZE }, (_, pixel) =>
    directionOf(face, pixel % SIZE, Math.floor(pixel / SIZE), SIZE),
  );
  const pixels = directions.map(nebula);
  drawStars(pixels, face, stars);
  const bytes = new Uint8ClampedArray(3 * pixels.length);
  pixels.forEach((colour, pixel) => {
    drawPlanet(colour, directions[pixel]);
    // Dark gradients show bands without dither.
    const dither = 1.5 * (hash(pixel) - 0.5);
    bytes.set(
      [colour.r, colour.g, colour.b].map((value) => 255 * linearToSrgb(value) + dither),
      3 * pixel,
    );
  });
  return bytes;
}

const folder = process.argv[2] ?? join('assets', 'skyboxes');
const stars = makeStars(STAR_COUNT);

await mkdir(folder, { recursive: true });
for (const [index, face] of CUBE_FACES.entries()) {
  await squareImage(drawFace(face, stars))
    .jpeg({ quality: 97, chromaSubsampling: '4:4:4' })
    .toFile(join(folder, `space_${index}.jpg`));
}
console.log(`${folder}: ${CUBE_FACES.length} faces`);
