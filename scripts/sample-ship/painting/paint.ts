import { Color, MathUtils, type Vector3 } from 'three';
import type { Panel } from './panels.ts';

/** A point on the ship, and what a painter may know about it. */
export interface Spot {
  part: string;
  position: Vector3;
  normal: Vector3;
  panel: Panel;
  /** Distances to the nearest outer and inner crease. */
  toRidge: number;
  toValley: number;
}

/** Everything the maps store about one point. Colours are linear, height is in metres. */
export class Paint {
  colour = new Color();
  glow = new Color(0, 0, 0);
  primary = 0;
  secondary = 0;
  dirt = 0;
  specular = 0;
  height = 0;

  /** Lays plain colour over whatever is there, team colours included. */
  cover(colour: Color, amount: number): void {
    this.colour.lerp(colour, amount);
    this.primary *= 1 - amount;
    this.secondary *= 1 - amount;
  }

  /** Cuts a dark, dull line that holds dirt. */
  engrave(amount: number): void {
    this.colour.multiplyScalar(1 - 0.62 * amount);
    this.specular *= 1 - amount;
    this.height -= 0.028 * amount;
    this.dirt += 0.5 * amount;
  }

  light(colour: Color, amount: number): void {
    this.glow.lerp(colour, amount);
    this.cover(PALETTE.black, amount);
  }
}

export const PALETTE = {
  armour: new Color('#dcdcd9'),
  slate: new Color('#8a919c'),
  frame: new Color('#4f545e'),
  metal: new Color('#92969c'),
  duct: new Color('#5b5f67'),
  copper: new Color('#8c7560'),
  glass: new Color('#0b1822'),
  console: new Color('#5fc8f0'),
  black: new Color('#1b1d22'),
  yellow: new Color('#e6b02e'),
  scorched: new Color('#5e5250'),
  lamp: new Color('#ffd9a0'),
  plasma: new Color('#3f9dff'),
  core: new Color('#e6f8ff'),
  port: new Color('#ff3524'),
  starboard: new Color('#30ff78'),
};

/** Half the width of a painted edge: about half a texel. */
const SOFTNESS = 0.022;

/** Coverage of a shape, given the signed distance to its edge, negative inside. */
export function inside(distance: number): number {
  return 1 - MathUtils.smoothstep(distance, -SOFTNESS, SOFTNESS);
}

/** Coverage of a line of the given width, at the given distance from its middle. */
export function line(distance: number, width: number): number {
  return inside(Math.abs(distance) - width / 2);
}

/** Signed distance to the nearest multiple of `period`. */
export function repeat(value: number, period: number): number {
  return value - period * Math.round(value / period);
}

/** Signed distance to a box about the origin, with its corners cut off by `chamfer`. */
export function box(x: number, y: number, halfWidth: number, halfHeight: number, chamfer: number = 0): number {
  const [across, up] = [Math.abs(x) - halfWidth, Math.abs(y) - halfHeight];
  return Math.max(across, up, (across + up + chamfer) * Math.SQRT1_2);
}
