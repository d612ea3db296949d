import { Vector2 } from 'three';
import type { PictureRequest } from '../../core/protocol.ts';
import { drawLiverySheet } from './livery-sheet.ts';
import { Paper } from './paper.ts';
import type { Viewport } from './viewport.ts';

/** A picture from where the camera stands. A viewport on show is left as it was. */
export function snapshot(viewport: Viewport, request: PictureRequest): HTMLCanvasElement {
  const [paper, size] = [new Paper(request), viewport.renderer.getSize(new Vector2())];
  if (request.isLiverySheet) drawLiverySheet(viewport, paper);
  else paper.draw(viewport, [0, 0, request.width, request.height]);
  if (viewport.renderer.domElement.isConnected) viewport.resize(size.x, size.y);
  return paper.pen.canvas;
}
