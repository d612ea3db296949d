import { Fault } from './terms';

export declare const mostTriangles: i32;

/** Throws. `detail` is the corner or list that the message names. */
export declare function fail(fault: Fault, offset: i32, detail: i32): void;

/** Reads a number that is not a plain decimal, such as `1e-5` or `-1.#IND`, or throws. */
export declare function rareNumber(offset: i32): f64;

/** The offset after the last rare number. */
export declare function rareNumberEnd(): i32;

/** Hands over `count` 32-bit values of a column. */
export declare function take(column: i32, address: usize, count: i32): void;
