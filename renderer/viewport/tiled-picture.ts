import type { PictureRequest } from '../../core/protocol.ts';
import { readBack } from './read-back.ts';
import type { Viewport } from './viewport.ts';

/** Every GPU can draw this much at once. */
export const TILE_SIDE = 2048;
/** A post-process, like glass, treats each tile as a picture of its own, so it gets as few as can be. */
const POST_PROCESS_SIDE = 4096;

export type Box = [left: number, top: number, width: number, height: number];

/** How much larger than a box the picture is drawn, and where the box lies in it, in boxes. */
export interface Crop {
  zoom: number;
  x: number;
  y: number;
}

export const WHOLE: Crop = { zoom: 1, x: 0, y: 0 };

/** A picture of any size, onto which a viewport draws tile by tile, without the grid. */
export class TiledPicture {
  readonly context: CanvasRenderingContext2D;
  private readonly backdrop: 'none' | 'sky';

  constructor({ width, height, isTransparent }: PictureRequest) {
    const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
      willReadFrequently: true,
    });
    if (!context) throw new Error(`this machine cannot make a picture as large as ${width}x${height}`);
    this.context = context;
    this.backdrop = isTransparent ? 'none' : 'sky';
  }

  /** It is drawn at once. One of a single tile arrives later, and the viewport is free for the next meanwhile. */
  async drawWhole(viewport: Viewport): Promise<void> {
    const { width, height } = this.context.canvas;
    if (Math.max(width, height) > TILE_SIDE) return this.draw(viewport, [0, 0, width, height]);
    viewport.resize(width, height);
    viewport.draw({ tile: [width, height, 0, 0, width, height], backdrop: this.backdrop });
    this.context.putImageData(await readBack(viewport.renderer.getContext() as WebGL2RenderingContext), 0, 0);
  }

  draw(viewport: Viewport, [left, top, width, height]: Box, crop = WHOLE): void {
    const readsPicture = viewport.drawn.some((object) => object.refracts || object.effectView?.isPostProcess);
    const side = readsPicture ? POST_PROCESS_SIDE : TILE_SIDE;
    const [tileWidth, tileHeight] = [Math.min(width, side), Math.min(height, side)];
    viewport.resize(tileWidth, tileHeight, width / height);
    for (let y = 0; y < height; y += tileHeight) {
      for (let x = 0; x < width; x += tileWidth) {
        viewport.draw({
          tile: [crop.zoom * width, crop.zoom * height, x + crop.x * width, y + crop.y * height, tileWidth, tileHeight],
          backdrop: this.backdrop,
        });
        const part = [Math.min(tileWidth, width - x), Math.min(tileHeight, height - y)] as const;
        this.context.drawImage(viewport.renderer.domElement, 0, 0, ...part, left + x, top + y, ...part);
      }
    }
  }
}
