import { Box2, Vector2 } from 'three';
import type { Livery } from '../../core/model/livery.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import { TiledPicture, TILE_SIDE, WHOLE, type Box, type Crop } from './tiled-picture.ts';
import type { Viewport } from './viewport.ts';

const [OUTLINE_SIDE, FILLED_SHARE, MOST_ZOOM] = [128, 0.8, 4];
const ABOVE_LABEL: Crop = { zoom: 0.92, x: -0.04, y: 0 };
const DIRT_LEVELS = [0, 0.5, 1];
/** For a model that has no liveries of its own yet. */
const STOCK_LIVERIES: Pick<Livery, 'name' | 'primary' | 'secondary'>[] = [
  { name: 'Green and gold', primary: [40, 130, 70], secondary: [235, 190, 60] },
  { name: 'Black and orange', primary: [45, 45, 52], secondary: [245, 120, 20] },
  { name: 'Violet and teal', primary: [115, 60, 175], secondary: [30, 180, 175] },
];

export function drawLiverySheet(viewport: Viewport, picture: TiledPicture): void {
  const { settings } = viewport;
  const cells = cellsOf(settings, picture.context.canvas.width, picture.context.canvas.height);
  const [, , width, height] = cells[0].box;
  // The ground's shadow is no part of the outline.
  viewport.configure({ ...settings, view: 'final', groundShadow: false });
  const { rig } = viewport;
  const crop = rig.isFramed && !rig.isOrthographic ? ABOVE_LABEL : cropFor(viewport, width / height);
  for (const { livery, box } of cells) {
    viewport.configure({ ...settings, ...livery, view: 'final' });
    picture.draw(viewport, box, crop);
    label(picture.context, `${livery.name}, dirt ${100 * livery.dirt}%`, box);
  }
  viewport.configure(settings);
}

/** An orthographic camera, or one that was moved, may leave the model small in its cell. This fits its outline. */
function cropFor(viewport: Viewport, aspect: number): Crop {
  const [width, height] = [OUTLINE_SIDE, Math.min(TILE_SIDE, Math.ceil(OUTLINE_SIDE / aspect))];
  const sketch = new TiledPicture({ width, height, isTransparent: true });
  sketch.draw(viewport, [0, 0, width, height]);
  const outline = new Box2();
  sketch.context.getImageData(0, 0, width, height).data.forEach((alpha, at) => {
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

const coloursOf = ({ primary, secondary, dirtColor }: Livery): string => [primary, secondary, dirtColor].join();

/** A column for the paint on screen unless it is kept, one for each livery, and a row for each level of dirt. */
function cellsOf(settings: Settings, width: number, height: number): { livery: Livery; box: Box }[] {
  const { primary, secondary, dirt, dirtColor } = settings;
  const current = { name: 'Current', primary, secondary, dirt, dirtColor };
  const stock = STOCK_LIVERIES.map((colours) => ({ ...current, ...colours }));
  const kept = settings.liveries.length > 0 ? settings.liveries : stock;
  const liveries = settings.liveries.map(coloursOf).includes(coloursOf(current)) ? kept : [current, ...kept];
  const span = (at: number, count: number, whole: number): number[] =>
    [at, at + 1].map((edge) => Math.round((edge * whole) / count));
  return liveries.flatMap((livery, column) =>
    DIRT_LEVELS.map((level, row) => {
      const [left, right] = span(column, liveries.length, width);
      const [top, bottom] = span(row, DIRT_LEVELS.length, height);
      return { livery: { ...livery, dirt: level }, box: [left, top, right - left || 1, bottom - top || 1] as Box };
    }),
  );
}

function label(context: CanvasRenderingContext2D, text: string, [left, top, width, height]: Box): void {
  const size = Math.min(width, height) / 18;
  Object.assign(context, {
    font: `${size}px Inter, system-ui, sans-serif`,
    fillStyle: '#dfe3ea',
    strokeStyle: '#16181c',
    lineWidth: size / 6,
  });
  for (const stroke of ['strokeText', 'fillText'] as const)
    context[stroke](text, left + size, top + height - size, width - 2 * size);
}
