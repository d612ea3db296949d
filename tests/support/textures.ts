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
