import { Vector2 } from 'three';
import type { PictureRequest } from '../../core/protocol.ts';
import { drawLiverySheet } from './livery-sheet.ts';
import { TiledPicture } from './tiled-picture.ts';
import type { Viewport } from './viewport.ts';

/** A picture from where the camera stands. A viewport on show is left as it was, before this first waits. */
export async function snapshot(viewport: Viewport, request: PictureRequest): Promise<HTMLCanvasElement> {
  const [picture, size] = [new TiledPicture(request), viewport.renderer.getSize(new Vector2())];
  const drawn = request.isLiverySheet ? drawLiverySheet(viewport, picture) : picture.drawWhole(viewport);
  if (viewport.renderer.domElement.isConnected) viewport.resize(size.x, size.y);
  await drawn;
  return picture.context.canvas;
}
