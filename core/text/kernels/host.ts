import { Fault } from './terms';

export declare const mostTriangles: i32;

declare function raise(fault: Fault, offset: i32, which: i32, index: i32): void;

/** Throws. The last two are what the message names: a corner, or a list and an index. */
export function fail(fault: Fault, offset: i32, which: i32 = 0, index: i32 = 0): void {
  raise(fault, offset, which, index);
}

/** Reads a number that is not a plain decimal, such as `1e-5` or `-1.#IND`, or throws. */
export declare function rareNumber(offset: i32): f64;

/** The offset after the last rare number. */
export declare function rareNumberEnd(): i32;

/** Hands over `count` 32-bit values of a column. */
export declare function take(column: i32, address: usize, count: i32): void;
