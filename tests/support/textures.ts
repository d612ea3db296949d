/** A DDS with the given header words, by offset. A number for `format` is a DXGI format, and text is a FourCC. */
export function makeDds(
  width: number,
  height: number,
  format: number | string | undefined,
  data: ArrayBufferView,
  words: Record<number, number> = {},
) {
  const header = Buffer.alloc(typeof format === 'number' ? 148 : 128);
  header.write('DDS ');
  if (format !== undefined) header.write(typeof format === 'number' ? 'DX10' : format, 84, 'latin1');
  const all = { 4: 124, 12: height, 16: width, 76: 32, 80: 4, ...(typeof format === 'number' && { 128: format }) };
  for (const [at, word] of Object.entries({ ...all, ...words })) header.writeUInt32LE(word, Number(at));
  return Buffer.concat([header, new Uint8Array(data.buffer, data.byteOffset, data.byteLength)]);
}

/** A Radiance file around rows that are already coded. */
export const makeHdr = (size: string, body: number[]) =>
  Buffer.concat([Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n${size}\n`), Buffer.from(body)]);

/** An uncompressed OpenEXR of floats. The channels must be in the order of their names. */
export function makeExr(width: number, channels: Record<string, number[]>) {
  const planes = Object.values(channels);
  const height = planes[0].length / width;
  const longs = (...values: number[]) => [...new Uint8Array(Int32Array.from(values).buffer)];
  const text = (letters: string) => [...Buffer.from(letters), 0];
  const attribute = (name: string, type: string, value: number[]) => [
    ...text(name),
    ...text(type),
    ...longs(value.length),
    ...value,
  ];
  const list = Object.keys(channels).flatMap((name) => [...text(name), ...longs(2, 0, 1, 1)]);
  const header = [
    ...longs(20000630, 2),
    ...attribute('channels', 'chlist', [...list, 0]),
    ...attribute('compression', 'compression', [0]),
    ...attribute('dataWindow', 'box2i', longs(0, 0, width - 1, height - 1)),
    0,
  ];
  const rows = Array.from({ length: height }, (_, y) => {
    const floats = Float32Array.from(planes.flatMap((plane) => plane.slice(y * width, (y + 1) * width)));
    return [...longs(y, floats.byteLength), ...new Uint8Array(floats.buffer)];
  });
  const offsets = rows.flatMap((row, y) => longs(header.length + 8 * height + y * row.length, 0));
  return Buffer.from([...header, ...offsets, ...rows.flat()]);
}
