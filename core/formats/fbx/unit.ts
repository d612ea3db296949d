import { parseFbx } from './parse.ts';
import type { FbxRecord } from './record.ts';

const SETTINGS = 'GlobalSettings';

/** The metres in a file's unit, or 1 if it states none. Version 6 keeps its settings among its objects. */
export function unitOf(top: FbxRecord): number {
  const settings = top.first(SETTINGS) ?? top.first('Objects')?.first(SETTINGS);
  const stated = settings?.children
    .flatMap(({ children }) => children)
    .findLast((property) => property.textAt(0) === 'UnitScaleFactor');
  // An inch that has been through a float is still an inch.
  const centimetres = Number(Number(stated?.values.at(-1)).toPrecision(7));
  return centimetres > 0 && centimetres < Infinity ? centimetres / 100 : 1;
}

/** It reads no further than it must, and unpacks nothing. */
export function readFbxUnit(bytes: Uint8Array, file: string): number {
  return unitOf(parseFbx(bytes, { file, inflate: (packed) => packed }, ({ name }) => name === SETTINGS));
}
