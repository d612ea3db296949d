import { LAMPS } from '../../core/effects/slot-machine/palette.ts';

/** Every measure is in texels of the skins, where the front is drawn at the top left, with y down. */
export const SKIN_SIZE = 1024;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const ARCH = { x: 280, y: 280, radius: 260 };
export const FLOOR = 1000;
export const DEPTH = 400;
export const WINDOW: Box = { x: 68, y: 424, width: 424, height: 216 };
export const DECK: Box = { x: 30, y: 676, width: 500, height: 96 };
export const TRAY: Box = { x: 150, y: 884, width: 260, height: 60 };

export const BULB_RADIUS = 19;
export const GLOW_RADIUS = 31;
export const BULBS = Array.from({ length: LAMPS }, (_, lamp) => {
  const angle = (Math.PI * lamp) / (LAMPS - 1);
  return { x: Math.round(ARCH.x - 222 * Math.cos(angle)), y: Math.round(ARCH.y - 222 * Math.sin(angle)) };
});

/** Both flanks share this, with the front edge at its left. */
export const FLANK: Box = { x: 600, y: 0, width: DEPTH, height: 720 };

/** Where the reels' gradients are. A texel is one step of red and two of green, so that filtering gives even steps. */
export const REELS: Box[] = [0, 1, 2].map((reel) => ({ x: 590 + 140 * reel, y: 760, width: 128, height: 81 }));

/** Strips of plain finish. A surface takes the row that its slope points to. */
export const FINISHES = ['chrome', 'gold', 'red', 'black'] as const;
export type Finish = (typeof FINISHES)[number];
export const stripOf = (finish: Finish): Box => ({
  x: 592 + 104 * FINISHES.indexOf(finish),
  y: 872,
  width: 104,
  height: 152,
});

export const SYMBOLS = ['seven', 'cherries', 'bell', 'bar', 'lemon', 'diamond', 'plum', 'star'] as const;
export type ReelSymbol = (typeof SYMBOLS)[number];
