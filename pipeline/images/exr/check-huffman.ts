const HEADER_BYTES = 20;
const [SYMBOLS, LONGEST_CODE] = [65_537, 30];
/** In the table, lengths from here up stand for runs of unused symbols. */
const [SHORT_RUN, LONG_RUN] = [59, 63];

/**
 * Throws a RangeError unless this stream of PIZ or DWA holds exactly `wanted` values. On a stream with more, three.js
 * never returns, and one with fewer it fills up with zeros.
 */
export function checkHuffman(stream: Buffer, wanted: number): void {
  const [first, repeat, , bits] = [0, 4, 8, 12].map((at) => stream.readUInt32LE(at));
  if (repeat >= SYMBOLS) throw new RangeError();
  let at = 8 * HEADER_BYTES;
  const take = (count: number): number => {
    let value = 0;
    for (const last = at + count; at < last; at++) value = (value << 1) | ((stream[at >>> 3] >> (~at & 7)) & 1);
    return value;
  };

  const counts = new Int32Array(SHORT_RUN);
  let repeatLength = 0;
  for (let symbol = first; symbol <= repeat; symbol++) {
    repeatLength = take(6);
    if (repeatLength < SHORT_RUN) counts[repeatLength]++;
    else symbol += repeatLength === LONG_RUN ? take(8) + 5 : repeatLength - SHORT_RUN + 1;
  }
  // The longest codes count up from 0, and together all must fill the tree.
  const starts = new Int32Array(SHORT_RUN);
  let nodes = 0;
  for (let length = SHORT_RUN - 1; length > 0; length--) {
    starts[length] = nodes;
    nodes = (nodes + counts[length]) / 2;
    if (nodes % 1 !== 0 || (nodes > 0 && length > LONGEST_CODE)) throw new RangeError();
  }
  at = 8 * Math.ceil(at / 8);
  const end = at + bits;
  if (nodes !== 1 || end > 8 * stream.length) throw new RangeError();

  const repeatCode = starts[repeatLength] + counts[repeatLength] - 1;
  let values = 0;
  let place = at;
  while (place < end) {
    let code = 0;
    let length = 0;
    do code = (code << 1) | ((stream[place >>> 3] >> (~place++ & 7)) & 1);
    while (code < starts[++length]);
    if (length !== repeatLength || code !== repeatCode) values++;
    else {
      at = place;
      values += take(8);
      place = at;
    }
  }
  if (place !== end || values !== wanted) throw new RangeError();
}
