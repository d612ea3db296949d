import { Box2, Vector2 } from 'three';
import type { Rgb } from '../../core/model/material.ts';
import type { PictureRequest } from '../../core/protocol.ts';
import type { Livery } from '../../core/settings/kinds.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Viewport } from './viewport.ts';

/** Every GPU can draw this much at once. */
const TILE_SIDE = 2048;
/** A post-process treats each tile as a picture of its own, so it gets as few as can be. */
const POST_PROCESS_SIDE = 4096;
const WHOLE: Crop = { zoom: 1, x: 0, y: 0 };
const [OUTLINE_SIDE, FILLED_SHARE, MOST_ZOOM] = [128, 0.8, 4];
const DIRT_LEVELS = [0, 0.5, 1];
/** For a model that has no liveries of its own yet. */
const STOCK_LIVERIES: [name: string, primary: Rgb, secondary: Rgb][] = [
  ['Green and gold', [40, 130, 70], [235, 190, 60]],
  ['Black and orange', [45, 45, 52], [245, 120, 20]],
  ['Violet and teal', [115, 60, 175], [30, 180, 175]],
];

/** A picture of any size from where the camera stands, without the grid. The viewport is left as it was. */
export function snapshot(viewport: Viewport, request: PictureRequest): HTMLCanvasElement {
  const { width, height, isTransparent, isLiverySheet } = request;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const paper = canvas.getContext('2d', { willReadFrequently: true });
  if (!paper) throw new Error(`this machine cannot make a picture as large as ${width}x${height}`);

  const [size, settings] = [viewport.renderer.getSize(new Vector2()), viewport.settings];
  const side = viewport.actors.some((actor) => actor?.effectView?.isPostProcess) ? POST_PROCESS_SIDE : TILE_SIDE;
  const drawAt = (
    left: number,
    top: number,
    across: number,
    down: number,
    { zoom, x: shiftX, y: shiftY } = WHOLE,
  ): void => {
    const [tileWidth, tileHeight] = [Math.min(across, side), Math.min(down, side)];
    viewport.resize(tileWidth, tileHeight, across / down);
    for (let y = 0; y < down; y += tileHeight) {
      for (let x = 0; x < across; x += tileWidth) {
        viewport.draw({
          tile: [zoom * across, zoom * down, x + shiftX * across, y + shiftY * down, tileWidth, tileHeight],
          backdrop: isTransparent ? 'none' : 'sky',
        });
        const part = [Math.min(tileWidth, across - x), Math.min(tileHeight, down - y)] as const;
        paper.drawImage(viewport.renderer.domElement, 0, 0, ...part, left + x, top + y, ...part);
      }
    }
  };
  if (!isLiverySheet) drawAt(0, 0, width, height);
  else {
    const cells = cellsOf(settings, width, height);
    const crop = cropFor(viewport, cells[0].box[2] / cells[0].box[3]);
    for (const cell of cells) {
      viewport.configure({ ...settings, ...cell.livery, view: 'final' });
      drawAt(...cell.box, crop);
      label(paper, `${cell.livery.name}, dirt ${100 * cell.livery.dirt}%`, cell.box);
    }
    viewport.configure(settings);
  }
  viewport.resize(size.x, size.y);
  return canvas;
}

/** How much larger than a cell the picture is drawn, and where the cell lies in it, in cells. */
interface Crop {
  zoom: number;
  x: number;
  y: number;
}

/** Framing fits a sphere, which would leave a flat model small in its cell. This fits its outline. */
function cropFor(viewport: Viewport, aspect: number): Crop {
  const [width, height] = [OUTLINE_SIDE, Math.min(TILE_SIDE, Math.ceil(OUTLINE_SIDE / aspect))];
  const { data } =
    snapshot(viewport, { width, height, isTransparent: true }).getContext('2d')?.getImageData(0, 0, width, height) ??
    {};
  const outline = new Box2();
  data?.forEach((alpha, at) => {
    if (at % 4 === 3 && alpha > 0)
      outline.expandByPoint(
        new Vector2((((at >> 2) % width) + 0.5) / width, (Math.floor(at / 4 / width) + 0.5) / height),
      );
  });
  if (outline.isEmpty()) return WHOLE;
  const zoom = Math.min(MOST_ZOOM, FILLED_SHARE / Math.max(...outline.getSize(new Vector2())));
  const { x, y } = outline.getCenter(new Vector2()).multiplyScalar(zoom).subScalar(0.5);
  return { zoom, x, y };
}

type Box = [left: number, top: number, width: number, height: number];

/** A column for each livery, and a row for each level of dirt. */
function cellsOf(settings: Settings, width: number, height: number): { livery: Livery; box: Box }[] {
  const { primary, secondary, dirt, dirtColor } = settings;
  const current = { name: 'Current', primary, secondary, dirt, dirtColor };
  const stock = STOCK_LIVERIES.map(([name, first, second]) => ({
    ...current,
    name,
    primary: first,
    secondary: second,
  }));
  const liveries = settings.liveries.length > 0 ? settings.liveries : [current, ...stock];
  const span = (at: number, count: number, whole: number): number[] =>
    [at, at + 1].map((edge) => Math.round((edge * whole) / count));
  return liveries.flatMap((livery, column) =>
    DIRT_LEVELS.map((level, row) => {
      const [[left, right], [top, bottom]] = [
        span(column, liveries.length, width),
        span(row, DIRT_LEVELS.length, height),
      ];
      return { livery: { ...livery, dirt: level }, box: [left, top, right - left || 1, bottom - top || 1] as Box };
    }),
  );
}

function label(paper: CanvasRenderingContext2D, text: string, [left, top, width, height]: Box): void {
  const size = Math.min(width, height) / 18;
  Object.assign(paper, {
    font: `${size}px Inter, system-ui, sans-serif`,
    fillStyle: '#dfe3ea',
    strokeStyle: '#16181c',
    lineWidth: size / 6,
  });
  for (const pen of ['strokeText', 'fillText'] as const)
    paper[pen](text, left + size, top + height - size, width - 2 * size);
}
