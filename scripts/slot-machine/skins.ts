import sharp, { type Sharp } from 'sharp';
import { colourOfWord, lampWord, widgetWord } from '../../core/effects/slot-machine/palette.ts';
import { squareImage } from '../images.ts';
import { box, disc, gradient, lettering, placed, SEVEN, STAR, SYMBOL_ART } from './artwork.ts';
import {
  ARCH,
  BULB_RADIUS,
  BULBS,
  DECK,
  FINISHES,
  FLANK,
  FLOOR,
  GLOW_RADIUS,
  REELS,
  SKIN_SIZE,
  stripOf,
  SYMBOLS,
  TRAY,
  WINDOW,
  type Box,
} from './layout.ts';

const GRADIENTS = [
  gradient('linear', 'chrome', ['#fff', '#e6edf5', '#7f8a9c', '#e9eef5', '#4a5262']),
  gradient('linear', 'gold', ['#fff4c2', '#ffd45e', '#d99a26', '#ffdc78', '#a86a14']),
  gradient('linear', 'red', ['#ff5a55', '#d81e32', '#b0122a', '#5e0a1c']),
  gradient('linear', 'black', ['#4a4658', '#26232f', '#121018']),
  gradient('linear', 'paper', ['#e9dfc6', '#fffaf0', '#fffaf0', '#e9dfc6']),
  gradient('radial', 'sky', ['#5fe0e6', '#1a7fc4', '#1b2a78']),
  gradient('radial', 'glass', ['#b07a30', '#80501e', '#4a2a12']),
  gradient('radial', 'glow', ['#fff', '#fff0c0', '#ffc860', '#c06010', '#401400', '#000']),
].join('');

const BANNER: Box = { x: 68, y: 326, width: 424, height: 70 };
const BELLY: Box = { x: 68, y: 796, width: 424, height: 62 };
const BUTTONS = ['#ffc21f', '#ffc21f', '#ffc21f', '#3fd35a'].map((colour, at) => ({
  colour,
  place: { x: 70 + 84 * at, y: DECK.y + 22, width: at < 3 ? 60 : 96, height: 28 },
}));
const SLOT: Box = { x: 448, y: DECK.y + 22, width: 44, height: 28 };
const FLANK_PANEL: Box = { x: FLANK.x + 124, y: 30, width: 236, height: 620 };

/** An antialiased edge reads a little outside its triangle. */
const MARGIN = 6;

function draw(content: string[], width = SKIN_SIZE, height = SKIN_SIZE): Sharp {
  const style = 'stroke-linecap="round" stroke-linejoin="round"';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" ${style}><defs>${GRADIENTS}</defs>${content.join('')}</svg>`;
  return sharp(Buffer.from(svg)).removeAlpha();
}

const ground = (fill: string): string => box({ x: 0, y: 0, width: SKIN_SIZE, height: SKIN_SIZE }, fill);

function dome(radius: number, bottom: number, fill: string): string {
  const left = ARCH.x - radius;
  return `<path d="M${left} ${bottom}V${ARCH.y}a${radius} ${radius} 0 0 1 ${2 * radius} 0V${bottom}Z" fill="${fill}"/>`;
}

function rays(): string {
  const rim = (step: number): string =>
    `${ARCH.x + 178 * Math.cos((Math.PI * step) / 17)} ${ARCH.y - 178 * Math.sin((Math.PI * step) / 17)}`;
  const wedges = Array.from({ length: 9 }, (_, at) => `M${ARCH.x} ${ARCH.y}L${rim(2 * at)}L${rim(2 * at + 1)}Z`);
  return `<path d="${wedges.join('')}" fill="#fff" opacity=".2"/>`;
}

function sevens(fill: string, edge: string): string {
  const seven = `<path d="${SEVEN}" fill="${fill}" stroke="${edge}" stroke-width="11" paint-order="stroke"/>`;
  return placed(ARCH.x - 98, 240, 1, seven) + placed(ARCH.x + 102, 240, 1, seven) + placed(ARCH.x, 210, 1.4, seven);
}

function stars(fill: string): string {
  const star = `<path d="${STAR}" fill="${fill}"/>`;
  const onBelly = [-2, -1, 0, 1, 2].map((at) => placed(ARCH.x + 78 * at, 828, 0.56 - 0.09 * Math.abs(at), star));
  const onFlank = [120, 560].map((y) => placed(FLANK_PANEL.x + FLANK_PANEL.width / 2, y, 1.4, star));
  return [...onBelly, ...onFlank].join('');
}

const title = (colour: string): string => placed(ARCH.x, 361, 7.4, lettering('JACKPOT', colour, 1.35));

function framed(frame: string, inside: string): string {
  return [BANNER, BELLY, FLANK_PANEL].map((panel) => box(panel, frame, 7, 16) + box(panel, inside, 0, 10)).join('');
}

function colourSkin(): Sharp {
  return draw([
    ground('#c4172f'),
    dome(ARCH.radius + 4, FLOOR, '#f0bd48'),
    box({ x: 32, y: ARCH.y, width: 496, height: 720 }, '#c4172f'),
    dome(ARCH.radius - 12, 312, '#5e0a1c'),
    dome(188, 306, 'url(#gold)'),
    dome(180, 298, 'url(#sky)'),
    rays(),
    sevens('url(#red)', '#fff3c4'),
    ...BULBS.map((bulb) => disc(bulb, BULB_RADIUS + 5, 'url(#gold)') + disc(bulb, BULB_RADIUS + 1, 'url(#glass)')),
    framed('url(#gold)', '#1b2260'),
    title('#ffd95e'),
    stars('url(#gold)'),
    ...[WINDOW, TRAY].map((hole) => box(hole, 'url(#chrome)', 17, 14) + box(hole, '#0d0b12', 1)),
    box(DECK, 'url(#chrome)', 4),
    box({ ...DECK, height: 70 }, '#23202d', -9, 6),
    ...BUTTONS.map(({ place, colour }) => box(place, '#d5dce6', 4, 11) + box(place, colour, 0, 8)),
    box(SLOT, 'url(#gold)', 4, 6),
    box(SLOT, '#000', -11),
    ...REELS.map((reel) => box(reel, '#fffaf0', MARGIN)),
    ...FINISHES.map((finish) => box(stripOf(finish), `url(#${finish})`)),
  ]);
}

async function bumpSkin(): Promise<Sharp> {
  const relief = draw([
    ground('#666'),
    dome(188, 306, '#aaa'),
    dome(180, 298, '#555'),
    sevens('#ddd', '#999'),
    ...BULBS.map((bulb) => disc(bulb, BULB_RADIUS + 5, '#999')),
    framed('#bbb', '#555'),
    title('#bbb'),
    stars('#bbb'),
    ...[WINDOW, TRAY].map((hole) => box(hole, '#bbb', 17, 14)),
    ...BUTTONS.map(({ place }) => box(place, '#888', 4, 11) + box(place, '#ddd', -1, 8)),
    box(SLOT, '#aaa', 4, 6),
    box(SLOT, '#222', -11),
  ]);
  const heights = await relief.blur(1.6).extractChannel(0).raw().toBuffer();
  const slope = (at: number, step: number): number =>
    ((heights[at + step] ?? heights[at]) - (heights[at - step] ?? heights[at])) / 48;
  const bytes = new Uint8ClampedArray(3 * heights.length);
  for (let at = 0; at < heights.length; at++) {
    const normal = [-slope(at, 1), slope(at, SKIN_SIZE), 1];
    bytes.set(
      normal.map((part) => 127.5 + (127.5 * part) / Math.hypot(...normal)),
      3 * at,
    );
  }
  return squareImage(bytes);
}

/** Sets texels one by one, since drawing would blend the edges. `colourAt` leaves one alone with `[]`. */
function stamp(bytes: Uint8ClampedArray, area: Box, colourAt: (x: number, y: number) => number[]): void {
  for (let y = 0; y < area.height; y++)
    for (let x = 0; x < area.width; x++) bytes.set(colourAt(x, y), 3 * ((area.y + y) * SKIN_SIZE + area.x + x));
}

function withMargin({ x, y, width, height }: Box): Box {
  return { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
}

function controlSkin(): Sharp {
  const bytes = new Uint8ClampedArray(3 * SKIN_SIZE ** 2);
  for (const [lamp, bulb] of BULBS.entries()) {
    const area = { x: bulb.x - GLOW_RADIUS, y: bulb.y - GLOW_RADIUS, width: 2 * GLOW_RADIUS, height: 2 * GLOW_RADIUS };
    stamp(bytes, area, (x, y) =>
      Math.hypot(x + 0.5 - GLOW_RADIUS, y + 0.5 - GLOW_RADIUS) < GLOW_RADIUS ? colourOfWord(lampWord(lamp)) : [],
    );
  }
  for (const [channel, reel] of REELS.entries())
    stamp(bytes, withMargin(reel), () => colourOfWord(widgetWord(0, channel)));
  return squareImage(bytes);
}

async function lampSkin(): Promise<Sharp> {
  const glows = draw([ground('#000'), ...BULBS.map((bulb) => disc(bulb, GLOW_RADIUS, 'url(#glow)'))]);
  const bytes = new Uint8ClampedArray(await glows.raw().toBuffer());
  for (const reel of REELS) stamp(bytes, withMargin(reel), (x, y) => [y - MARGIN, 2 * (x - MARGIN), 0]);
  return squareImage(bytes);
}

function reelSkin(): Sharp {
  const [width, height] = [192, 144];
  const cells = SYMBOLS.map(
    (symbol, at) =>
      box({ x: 0, y: at * height, width, height }, 'url(#paper)') +
      placed(width / 2, (at + 0.5) * height, 1.34, SYMBOL_ART[symbol]),
  );
  return draw(cells, width, height * SYMBOLS.length);
}

/** By the effect's texture name. */
export async function paintSkins(): Promise<Record<string, { name: string; image: Sharp }>> {
  return {
    entSkin1: { name: 'colour', image: colourSkin() },
    entSkin2: { name: 'bump', image: await bumpSkin() },
    entSkin3: { name: 'control', image: controlSkin() },
    entSkin4: { name: 'lamps', image: await lampSkin() },
    mtlSkin1: { name: 'reel', image: reelSkin() },
  };
}
