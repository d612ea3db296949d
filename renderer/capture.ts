import type { Capture } from '../core/protocol.ts';
import { Viewport } from './viewport/viewport.ts';

// The page behind `drydock render`: the window's own viewport, with no grid and no panels.
const canvas = document.createElement('canvas');
let viewport: Viewport | undefined;

const drydockCapture: Capture = async (state, width, height) => {
  viewport ??= new Viewport(canvas);
  viewport.resize(width, height);
  if (!viewport.hasFullSize) throw new Error(`this machine cannot draw a picture as large as ${width}x${height}`);
  viewport.configure({ ...state.settings, grid: false });
  await viewport.show(state);
  return canvas.toDataURL('image/png');
};

Object.assign(globalThis, { drydockCapture });
