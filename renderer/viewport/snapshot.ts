import { Vector2 } from 'three';
import type { PictureRequest } from '../../core/protocol.ts';
import { drawLiverySheet } from './livery-sheet.ts';
import { TiledPicture } from './tiled-picture.ts';
import type { Viewport } from './viewport.ts';

/** A picture from where the camera stands. A viewport on show is left as it was. */
export function snapshot(viewport: Viewport, request: PictureRequest): HTMLCanvasElement {
  const [picture, size] = [new TiledPicture(request), viewport.renderer.getSize(new Vector2())];
  if (request.isLiverySheet) drawLiverySheet(viewport, picture);
  else picture.draw(viewport, [0, 0, request.width, request.height]);
  if (viewport.renderer.domElement.isConnected) viewport.resize(size.x, size.y);
  return picture.context.canvas;
}
