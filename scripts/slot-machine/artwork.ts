import type { Box, ReelSymbol } from './layout.ts';

/** Strokes on a grid of 4 by 6, so that the picture does not depend on the fonts installed. */
const LETTERS: Record<string, string> = {
  A: 'M0 6L2 0L4 6M.8 4.2H3.2',
  B: 'M0 3H2.4A1.5 1.5 0 0 1 2.4 6H0V0H2.1A1.5 1.5 0 0 1 2.1 3',
  C: 'M3.8 .8A2.4 3 0 1 0 3.8 5.2',
  J: 'M3.4 0V4.3A1.7 1.7 0 0 1 0 4.3',
  K: 'M0 0V6M3.7 0L0 3.7M1.4 2.5L4 6',
  O: 'M2 0A2.3 3 0 0 0 2 6A2.3 3 0 0 0 2 0',
  P: 'M0 6V0H2.1A1.75 1.75 0 0 1 2.1 3.5H0',
  R: 'M0 6V0H2.1A1.7 1.7 0 0 1 2.1 3.4H0M2 3.4L3.9 6',
  T: 'M0 0H4M2 0V6',
};

export function placed(x: number, y: number, scale: number, content: string): string {
  return `<g transform="translate(${x} ${y}) scale(${scale})">${content}</g>`;
}

/** Centred on the origin, and 6 high. */
export function lettering(text: string, colour: string, weight: number): string {
  const strokes = text
    .split('')
    .map((letter, at) => placed(6 * at - 3 * text.length + 1, -3, 1, `<path d="${LETTERS[letter]}"/>`));
  return `<g fill="none" stroke="${colour}" stroke-width="${weight}">${strokes.join('')}</g>`;
}

/** `grow` moves its edges outward. */
export function box({ x, y, width, height }: Box, fill: string, grow = 0, rounding = 0): string {
  return `<rect x="${x - grow}" y="${y - grow}" width="${width + 2 * grow}" height="${height + 2 * grow}" rx="${rounding}" fill="${fill}"/>`;
}

export function disc({ x, y }: { x: number; y: number }, radius: number, fill: string): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
}

/** Its colours are evenly spread. A linear one runs down. */
export function gradient(kind: 'linear' | 'radial', id: string, colours: string[]): string {
  const stops = colours.map((colour, at) => `<stop offset="${at / (colours.length - 1)}" stop-color="${colour}"/>`);
  return `<${kind}Gradient id="${id}" x2="0" y2="1">${stops.join('')}</${kind}Gradient>`;
}

const INK = '#24121c';
const inked = (path: string, fill: string): string =>
  `<path d="${path}" fill="${fill}" stroke="${INK}" stroke-width="4"/>`;
const line = (path: string, colour: string): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="4"/>`;
const round = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const SEVEN = 'M-34-44H36V-26Q8 4 6 44H-22Q-18 6 8-22H-18V-14H-34Z';
export const STAR = 'M0-44L12-14L44-12L19 9L27 40L0 23L-27 40L-19 9L-44-12L-12-14Z';

/** Each is about 100 across, round the origin. */
export const SYMBOL_ART: Record<ReelSymbol, string> = {
  seven: inked(SEVEN, '#e0182d') + line('M-26-36H27', '#ff9a8f'),
  cherries:
    line('M-22 4Q-14-26 10-40Q20-16 22 8', '#3d6b1e') +
    inked('M10-40Q34-48 46-26Q22-20 10-40', '#4caf3c') +
    inked(round(-22, 18, 20) + round(22, 24, 20), '#d3122f') +
    line('M-33 15Q-31 7-24 6M11 21Q13 13 20 12', '#ffb3b3'),
  bell:
    inked(round(0, 33, 10) + round(0, -37, 6), '#b8740f') +
    inked('M-42 30Q-26 16-26-6Q-26-36 0-36Q26-36 26-6Q26 16 42 30Z', '#ffc21f') +
    line('M-16 4Q-18-22-5-26', '#fff3b8'),
  bar: inked('M-52-24H52V24H-52Z', INK) + placed(0, 0, 4.8, lettering('BAR', '#fff', 1.2)),
  lemon:
    inked(
      'M-48 0Q-42-4-39-10Q-26-31 0-31Q26-31 39-10Q42-4 48 0Q42 4 39 10Q26 31 0 31Q-26 31-39 10Q-42 4-48 0',
      '#ffe234',
    ) + line('M-26-8Q-18-20-2-21', '#fffbd6'),
  diamond:
    inked('M-26-32H26L45-10L0 40L-45-10Z', '#35b8f0') + line('M-38-10H38M-20-27L-13-10L0 31L13-10L20-27', '#dff6ff'),
  plum:
    inked(round(0, 8, 33), '#7c35b5') +
    inked('M0-25Q8-48 36-40Q26-20 0-25', '#4caf3c') +
    line('M-22 4Q-20-10-8-14', '#dcb8ff'),
  star: inked(STAR, '#ff9417'),
};
