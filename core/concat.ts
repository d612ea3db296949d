type NumberArray = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** A new typed array with the pieces end to end. */
export function concat<List extends NumberArray>(
  List: new (length: number) => List,
  pieces: ArrayLike<number>[],
): List {
  const all = new List(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (all.set(piece, at), at + piece.length), 0);
  return all;
}
