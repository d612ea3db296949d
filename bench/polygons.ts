// Whole processes of `convert` and `check` on an OBJ of one polygon, at two sizes.
import { writeFileSync } from 'node:fs';
import { DRYDOCK, printTable, scratchFolder, sideBySide } from './support/measure.ts';

const SIZES = [6000, 60_000];

const polar = (turns: number, radius: number): number[] =>
  [Math.cos, Math.sin].map((wave) => radius * wave(2 * Math.PI * turns));

const OUTLINES: Record<string, (corner: number, count: number) => number[]> = {
  'A circle': (corner, count) => polar(corner / count, 100),
  'A star': (corner, count) => polar(corner / count, corner % 2 ? 100 : 50),
  'A scribble that crosses itself': (corner) => [corner, corner + 0.5].map((seed) => (Math.sin(seed ** 2) * 1e6) % 100),
};

const folder = scratchFolder();
const rows = Object.entries(OUTLINES).map(([name, outline]) => {
  const files = SIZES.map((count) => {
    const corners = Array.from({ length: count }, (_, corner) => outline(corner, count).map((at) => at.toFixed(6)));
    const vertices = corners.map(([x, y]) => `v ${x} ${y} 0\n`).join('');
    writeFileSync(`${folder}/${count}.obj`, `${vertices}f ${corners.map((_, corner) => corner + 1).join(' ')}\n`);
    return `${folder}/${count}.obj`;
  });
  const commands = [
    ...files.map((file) => [...DRYDOCK, 'convert', file, '-o', `${folder}/out.bin`]),
    ...files.map((file) => [...DRYDOCK, 'check', file]),
  ];
  return [name, ...sideBySide(commands, 3).map(({ seconds }) => seconds.toFixed(2))];
});
printTable(
  ['Seconds for', ...['convert', 'check'].flatMap((command) => SIZES.map((count) => `${command}, ${count} corners`))],
  rows,
);
