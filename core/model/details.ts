import type { Rgb } from './material.ts';

/** Custom properties, as JSON. */
export type Extras = Record<string, unknown>;

/** It looks along its node's -Z, with +Y up. Angles are in radians. */
export type Camera = { name?: string; near: number; far?: number } & (
  | { type: 'perspective'; verticalAngle: number; aspect?: number }
  | { type: 'orthographic'; halfWidth: number; halfHeight: number }
);

/** It shines along its node's -Z. */
export interface Light {
  name?: string;
  type: 'point' | 'spot' | 'directional';
  /** Linear, from 0 to 1. */
  colour: Rgb;
  /** In candela, or in lux for a directional one. */
  intensity: number;
  range?: number;
  /** Of a spot: radians from its axis to where it starts to fade, and to where it ends. */
  cone?: [inner: number, outer: number];
}

/** What a node carries that changes no vertex. */
export interface NodeDetails {
  extras?: Extras;
  camera?: Camera;
  light?: Light;
  /** It is not drawn, and nor is anything below it. */
  isHidden?: boolean;
}

/** What a mesh carries that changes no vertex. */
export interface MeshDetails {
  name?: string;
  extras?: Extras;
  /** One for each morph target. */
  morphNames?: string[];
}
