// Writes small 3DS files.

export const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
export const longs = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
export const floats = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer);
export const text = (value: string) => Buffer.from(`${value}\0`, 'latin1');
export const chunk = (id: number, ...parts: Buffer[]) =>
  Buffer.concat([words(id), longs(6 + Buffer.concat(parts).length), ...parts]);
export const track = (id: number, ...keys: number[][]) =>
  chunk(
    id,
    words(0, 0, 0, 0, 0),
    longs(keys.length),
    ...keys.flatMap(([frame, ...value]) => [longs(frame), words(0), floats(...value)]),
  );

/** Two faces at a right angle, on an object that stands at x = 10. The second is listed under its material first. */
export function file(masks: number[], ...keyframer: Buffer[]) {
  const faces = chunk(
    0x4120,
    words(2, 0, 1, 2, 0, 1, 0, 3, 0),
    chunk(0x4130, text('Rouille é'), words(1, 1)),
    chunk(0x4150, longs(...masks)),
  );
  const mesh = chunk(
    0x4100,
    chunk(0x4110, words(4), floats(10, 0, 0, 11, 0, 0, 10, 1, 0, 10, 0, 1)),
    faces,
    chunk(0x4160, floats(1, 0, 0, 0, 1, 0, 0, 0, 1, 10, 0, 0)),
  );
  const material = chunk(
    0xafff,
    chunk(0xa000, text('Rouille é')),
    chunk(0xa020, chunk(0x11, Buffer.of(255, 0, 51))),
    chunk(0xa200, chunk(0xa300, text('RUST.TGA'))),
  );
  return chunk(0x4d4d, chunk(0x3d3d, material, chunk(0x4000, text('wing'), mesh)), chunk(0xb000, ...keyframer));
}
export const node = (name: string, parent: number, ...parts: Buffer[]) =>
  chunk(0xb002, chunk(0xb010, text(name), words(0, 0, parent)), ...parts);
export const ANIMATED = file(
  [1, 1],
  node('$$$DUMMY', 0xffff, track(0xb021, [0, 0, 0, 0, 1], [60, -2 * Math.PI, 0, 0, 1])),
  node('wing', 0, track(0xb020, [0, 10, 0, 0])),
);
