import { expect } from 'vitest';
import type { Contents } from './files.ts';
import { makePng } from './pictures.ts';
import type { useWindow } from './window.ts';

export const [TEAL, OCHRE] = [
  [20, 140, 130],
  [190, 150, 40],
];
export const [NONE, PRIMARY, SECONDARY] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
];

/** Large enough for a draft. */
export const stripes = (left: number[], right: number[]) => makePng(640, 8, (x) => (x < 320 ? left : right));
const square = (bottom: number) =>
  [`-1 ${bottom}`, `1 ${bottom}`, `1 ${bottom + 1}`, `-1 ${bottom + 1}`].map((corner) => `v ${corner} 0\n`).join('') +
  'usemtl paint\nf -4/1 -3/2 -2/3 -1/4\n';
/** Two objects, one above the other, that share all of one map. */
export const FILES = {
  'a.obj': `mtllib a.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\no Top\n${square(0)}o Bottom\n${square(-1)}`,
  'a.mtl': 'newmtl paint\nmap_Kd a.png\n',
  'a.png': stripes(TEAL, OCHRE),
};
/** Top left, top right, bottom left and bottom right. */
const QUARTERS = [0.42, 0.58].flatMap((down) => [0.35, 0.65].map((across) => [across, down]));

export async function openPaint(openWindow: ReturnType<typeof useWindow>, flags = '', files: Contents = FILES) {
  const window = await openWindow(`${Object.keys(files)[0]} --view misc --camera front ${flags}`, files);
  const { page, picture, tab } = window;
  await tab('Paint');
  const canvas = page.getByLabel('Viewport', { exact: true });
  const { width, height } = (await canvas.boundingBox())!;
  const placeOf = (quarter: number) => ({ x: width * QUARTERS[quarter][0], y: height * QUARTERS[quarter][1] });
  const quarters = () => picture().then(({ at }) => QUARTERS.map(([across, down]) => at(across, down)));
  return {
    ...window,
    canvas,
    quarters,
    rows: page.getByRole('list', { name: 'Regions' }).getByRole('listitem'),
    hover: (quarter: number) => canvas.hover({ position: placeOf(quarter) }),
    click: (quarter: number, ...modifiers: 'Alt'[]) => canvas.click({ position: placeOf(quarter), modifiers }),
    showsQuarters: (...colours: number[][]) => expect.poll(quarters).toEqual(colours),
  };
}
