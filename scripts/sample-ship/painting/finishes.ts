import { type Color, MathUtils } from 'three';
import { hash } from '../../noise.ts';
import { box, inside, line, type Paint, PALETTE, repeat, type Spot } from './paint.ts';

type Painter = (paint: Paint, spot: Spot) => void;

function coat(paint: Paint, colour: Color, specular: number): void {
  paint.colour.copy(colour);
  paint.specular = specular;
}

/** Gives some of the larger sheets a hatch, louvres, rows of fasteners or a stencilled warning. */
function fitting(paint: Paint, { panel, toRidge }: Spot): void {
  const { id, across, along, halfWidth, halfLength } = panel;
  if (Math.min(halfWidth, halfLength) < 0.36 || toRidge < 0.1) return;
  const kind = hash(id, 5);
  const [width, length] = [Math.min(halfWidth - 0.2, 0.4), Math.min(halfLength - 0.2, 0.55)];
  if (kind < 0.14) {
    const hatch = box(across, along, width, length, 0.14);
    paint.colour.multiplyScalar(1 - 0.16 * inside(hatch));
    paint.engrave(0.8 * Math.max(line(hatch, 0.045), inside(box(across, along - length + 0.18, 0.1, 0.03))));
  } else if (kind < 0.21) {
    paint.engrave(1.3 * inside(box(across, along, width, 0.36)) * line(repeat(along, 0.2), 0.09));
  } else if (kind < 0.4) {
    const toFastener = Math.hypot(repeat(along, 0.36), Math.abs(across) - halfWidth + 0.2);
    paint.engrave(0.5 * inside(toFastener - 0.036));
  } else if (kind < 0.52) {
    const inset = across + halfWidth - 0.3;
    const lettering = inside(box(inset, along - 0.14, 0.1, 0.24)) * line(repeat(inset + 0.065, 0.13), 0.06);
    paint.colour.lerp(PALETTE.black, 0.8 * Math.max(lettering, inside(box(inset, along + 0.3, 0.09, 0.09))));
  }
}

function plating(paint: Paint, spot: Spot, colour: Color, specular: number): void {
  const { id, across, along, halfWidth, halfLength } = spot.panel;
  coat(paint, colour, specular * (0.7 + 0.6 * hash(id, 6)));
  if (Math.min(halfWidth, halfLength) < 0.15) return;
  paint.colour.multiplyScalar(1 - 0.26 * hash(id, 4) ** 2);
  // No sheet lies quite flush, so each catches the light on its own.
  paint.height += 0.07 * ((hash(id, 7) - 0.5) * across + (hash(id, 8) - 0.5) * along);
  const toSeam = -box(across, along, halfWidth, halfLength);
  const clearOfCreases = MathUtils.smoothstep(spot.toRidge, 0.04, 0.12);
  paint.engrave(0.9 * line(toSeam, 0.05) * clearOfCreases);
  paint.dirt += 0.3 * Math.exp(-Math.abs(toSeam) / 0.14) * clearOfCreases;
  fitting(paint, spot);
}

function armour(paint: Paint, spot: Spot): void {
  plating(paint, spot, PALETTE.armour, 0.16);
}

function frame(paint: Paint, spot: Spot): void {
  plating(paint, spot, PALETTE.frame, 0.14);
}

/** Half-round ribs at every multiple of `period`; returns how much of the spot they cover. */
function ribs(paint: Paint, position: number, period: number, width: number, colour: Color): number {
  const offset = repeat(position, period);
  const cover = line(offset, width);
  paint.cover(colour, cover);
  paint.height = MathUtils.lerp(paint.height, 0.3 * width * (1.5 - ((2 * offset) / width) ** 2), cover);
  return cover;
}

/** What a face is made of, and how to paint it. */
export const FINISHES = {
  armour,
  frame,
  primary(paint, spot) {
    armour(paint, spot);
    paint.primary = 1;
  },
  secondary(paint, spot) {
    armour(paint, spot);
    paint.secondary = 1;
  },
  metal(paint, spot) {
    plating(paint, spot, PALETTE.metal, 0.5);
  },
  slate(paint, spot) {
    plating(paint, spot, PALETTE.slate, 0.2);
  },
  duct(paint) {
    coat(paint, PALETTE.duct, 0.08);
    paint.dirt = 0.3;
  },
  pipe(paint, { position }) {
    coat(paint, PALETTE.copper, 0.6);
    ribs(paint, position.z, 0.9, 0.18, PALETTE.frame);
  },
  hatch(paint, { position }) {
    coat(paint, PALETTE.armour, 0.16);
    paint.primary = line(Math.abs(position.x) - 2.05, 0.16);
  },
  fan(paint, { panel }) {
    coat(paint, PALETTE.black, 0.3);
    const radius = Math.hypot(panel.across, panel.along);
    const bearing = Math.atan2(panel.along, panel.across) + 0.35 * radius;
    ribs(paint, bearing * radius, (Math.PI * radius) / 9, 0.16 * radius, PALETTE.metal);
  },
  hazard(paint, { position }) {
    coat(paint, PALETTE.yellow, 0.12);
    paint.cover(PALETTE.black, line(repeat(Math.abs(position.x) + position.z, 0.8), 0.4));
  },
  grille(paint, { position, normal }) {
    coat(paint, PALETTE.black, 0.15);
    ribs(paint, Math.abs(normal.z) > 0.8 ? position.y : position.z, 0.28, 0.12, PALETTE.metal);
    paint.dirt = 0.6;
  },
  machinery(paint, { position, normal }) {
    coat(paint, PALETTE.black, 0.35);
    const across = Math.abs(normal.y) > 0.7 ? position.x : position.y;
    const pipe = Math.abs(Math.round(across / 0.34));
    ribs(paint, across, 0.34, 0.22, [PALETTE.metal, PALETTE.frame, PALETTE.frame][pipe % 3]);
    ribs(paint, position.z, 1.3, 0.24, PALETTE.frame);
    paint.dirt = 0.6;
  },
  portholes(paint, { position }) {
    coat(paint, PALETTE.frame, 0.2);
    const pane = inside(box(repeat(position.z, 0.5), position.y, 0.15, 0.08));
    paint.light(hash(Math.round(position.z / 0.5), 3) < 0.8 ? PALETTE.lamp : PALETTE.black, pane);
  },
  coils(paint, { position }) {
    coat(paint, PALETTE.black, 0.3);
    const winding = ribs(paint, position.z, 0.6, 0.34, PALETTE.frame);
    paint.light(PALETTE.plasma, (1 - winding) * line(position.y + 0.08, 0.5));
  },
  glass(paint, { position }) {
    coat(paint, PALETTE.glass, 0.45);
    paint.glow.copy(PALETTE.console).multiplyScalar(0.02 + 0.3 * MathUtils.smoothstep(-position.y, -4.45, -3.4) ** 2);
    paint.cover(PALETTE.slate, position.z < -5.2 ? line(repeat(position.z, 0.55), 0.06) : 0);
  },
  nozzle(paint, { panel }) {
    coat(paint, PALETTE.metal, 0.55);
    paint.colour.lerp(PALETTE.scorched, 0.55 - (0.4 * panel.along) / panel.halfLength).multiplyScalar(0.7);
    paint.engrave(line(Math.abs(panel.across) - panel.halfWidth, 0.08));
  },
  throat(paint, { panel }) {
    coat(paint, PALETTE.black, 0.1);
    const depth = MathUtils.clamp(0.5 - panel.along / (2 * panel.halfLength), 0, 1);
    const seam = line(Math.abs(panel.across) - panel.halfWidth, 0.08);
    paint.light(PALETTE.plasma, depth ** 1.5 * (1 - 0.6 * seam));
    paint.light(PALETTE.core, 0.6 * depth ** 6);
  },
  plasma(paint, { panel }) {
    paint.light(PALETTE.plasma, 1);
    const radius = Math.hypot(panel.across, panel.along) / panel.halfWidth;
    paint.light(PALETTE.core, 1 - MathUtils.smoothstep(radius, 0.35, 1));
  },
  navigation(paint, { position }) {
    paint.light(position.x > 0 ? PALETTE.port : PALETTE.starboard, 1);
  },
} satisfies Record<string, Painter>;

export type Finish = keyof typeof FINISHES;
