// Writes small TGA, BMP and PSD files.

export type Rows = number[][][];

const bgr = ([red, green, blue, alpha]: number[], bits: number) => [blue, green, red, alpha].slice(0, bits / 8);

export function tga(rows: Rows, bits: number, isTopDown: boolean, isPacked: boolean) {
  const header = Buffer.alloc(18);
  header[2] = isPacked ? 10 : 2;
  header.writeUInt16LE(rows[0].length, 12);
  header.writeUInt16LE(rows.length, 14);
  header.set([bits, (isTopDown ? 32 : 0) | (bits === 32 ? 8 : 0)], 16);
  const body = (isTopDown ? rows : rows.toReversed()).flatMap((row) => [
    ...(isPacked ? [row.length - 1] : []),
    ...row.flatMap((pixel) => bgr(pixel, bits)),
  ]);
  return Buffer.from([...header, ...body]);
}

export function bmp(rows: Rows, bits: number, isTopDown: boolean) {
  const body = (isTopDown ? rows : rows.toReversed()).flatMap((row) => {
    const bytes = row.flatMap((pixel) => bgr(pixel, bits));
    return [...bytes, ...Array<number>(-bytes.length & 3).fill(0)];
  });
  const header = Buffer.alloc(54);
  header.write('BM');
  const words = {
    2: 54 + body.length,
    10: 54,
    14: 40,
    18: rows[0].length,
    22: isTopDown ? -rows.length : rows.length,
    26: 1 | (bits << 16),
  };
  for (const [at, word] of Object.entries(words)) header.writeInt32LE(word, Number(at));
  return Buffer.from([...header, ...body]);
}

export const be = (size: number, value: number) =>
  Array.from({ length: size }, (_, at) => (value >> (8 * (size - 1 - at))) & 255);
export const section = (body: number[]) => [...be(4, body.length), ...body];
export const text = (letters: string) => [...Buffer.from(letters)];

/** One row. Each plane is a channel. */
export function psd(
  planes: number[][],
  { mode = 3, depth = 8, isPacked = false, layers = [] as number[], composite = 1 } = {},
) {
  const rows = planes.map((plane) => plane.flatMap((value) => (depth === 16 ? [value, value] : [value])));
  // The last value is a run of its own when it is two bytes.
  const packed = rows.map((row) =>
    depth === 16 ? [row.length - 3, ...row.slice(0, -2), 255, row.at(-1)!] : [row.length - 1, ...row],
  );
  return Buffer.from([
    ...text('8BPS\0\x01\0\0\0\0\0\0'),
    ...[be(2, planes.length), be(4, 1), be(4, planes[0].length), be(2, depth), be(2, mode), section([])].flat(),
    ...section([...text('8BIM'), ...be(2, 1057), 0, 0, ...section([0, 0, 0, 1, composite]), 0]),
    ...section(layers),
    ...(isPacked ? [0, 1, ...packed.flatMap((row) => be(2, row.length)), ...packed.flat()] : [0, 0, ...rows.flat()]),
  ]);
}
