import { countOf } from '../diagnostic.ts';
import { LIMITS, overLimit } from '../limits.ts';
import { Fault, ObjColumn } from './kernels/terms.ts';
import type { Scanner } from './scanner.ts';

/** What messages call a row of each list. */
const OBJ_NOUNS: Record<number, string> = {
  [ObjColumn.Positions]: 'vertex',
  [ObjColumn.Uvs]: 'texture vertex',
  [ObjColumn.Normals]: 'normal',
};

export function outOfRange(list: ObjColumn, row: number, count: number): string {
  return `${OBJ_NOUNS[list]} ${row} is out of range: the file has ${countOf(count, 'entry', 'entries')}`;
}

/** Puts a fault of the kernel, at the scanner's place, into words. */
export function errorFor(scanner: Scanner, fault: Fault, which: number, index: number): Error {
  switch (fault) {
    case Fault.NotWhole:
      return scanner.unexpected('a whole number');
    case Fault.TooLarge:
      return scanner.error(
        `the number ${/^-?\d+/.exec(scanner.text.slice(scanner.at, scanner.at + 24))?.[0]} is out of range`,
      );
    case Fault.TooManyTriangles:
      return scanner.error(overLimit(LIMITS.triangles));
    case Fault.NoCorner:
      return scanner.unexpected(`corner ${'ABC'[which]}:`);
    case Fault.BadPosition:
      return scanner.error('this vertex has a position that is not a number');
    case Fault.BadPaint:
      return scanner.error('a colour of #MRGB needs eight hexadecimal digits');
    case Fault.FaceCutShort:
      return scanner.cutShort('in the middle of a face');
    case Fault.TooFewCorners:
      return scanner.error('a face needs at least three corners');
    case Fault.IndexBeforeFirst:
      return scanner.error(`${OBJ_NOUNS[which]} ${index} is out of range: OBJ counts from 1, or back from -1`);
  }
}
