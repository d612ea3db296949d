// Error of an AO map: node compare.mjs <candidate> <reference> <mask>
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { inflateSync } from 'node:zlib';

/** First channel, in 0..1, of a binary PGM or a non-interlaced 8 or 16 bit PNG without palette. */
export function readGrey(path) {
  const file = readFileSync(path);
  const image = (width, height, max, data, offset) => ({
    width,
    height,
    values: new Float32Array(width * height).map(
      (_, i) => (max > 255 ? data.readUInt16BE(offset(i)) : data[offset(i)]) / max,
    ),
  });
  const pgm = /^P5\s+(\d+)\s+(\d+)\s+(\d+)\s/.exec(file.toString('latin1', 0, 64));
  if (pgm) {
    const [width, height, max] = pgm.slice(1).map(Number),
      step = max > 255 ? 2 : 1;
    if (file.length < pgm[0].length + width * height * step) throw new Error(`${path}: truncated`);
    return image(width, height, max, file, (i) => pgm[0].length + i * step);
  }
  const bits = file[24],
    step = ({ 0: 1, 2: 3, 4: 2, 6: 4 }[file[25]] * bits) / 8;
  if (file.toString('latin1', 1, 4) !== 'PNG' || !step || bits < 8 || file[28])
    throw new Error(`${path}: unsupported image format`);
  const width = file.readUInt32BE(16),
    height = file.readUInt32BE(20),
    stride = width * step + 1,
    parts = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at))
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
      parts.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  const data = inflateSync(Buffer.concat(parts));
  if (data.length < height * stride) throw new Error(`${path}: truncated`);
  for (let y = 0; y < height; y++)
    for (let x = 0, filter = data[y * stride]; filter && x < stride - 1; x++) {
      const at = y * stride + 1 + x;
      const a = x < step ? 0 : data[at - step],
        b = y ? data[at - stride] : 0,
        c = y && x >= step ? data[at - stride - step] : 0;
      const da = Math.abs(b - c),
        db = Math.abs(a - c),
        dc = Math.abs(a + b - 2 * c);
      data[at] +=
        filter === 1 ? a : filter === 2 ? b : filter === 3 ? (a + b) >> 1 : da <= db && da <= dc ? a : db <= dc ? b : c;
    }
  return image(width, height, 2 ** bits - 1, data, (i) => i * step + Math.floor(i / width) + 1);
}

/** Takes paths or results of readGrey. Bias is positive where the candidate is too bright. */
export function compare(...images) {
  const [candidate, reference, mask] = (images = images.map((i) => (typeof i === 'string' ? readGrey(i) : i)));
  if (images.some((i) => i.width !== mask.width || i.height !== mask.height)) throw new Error('image sizes differ');
  const errors = candidate.values.map((v, i) => v - reference.values[i]).filter((_, i) => mask.values[i] > 0.5),
    texels = errors.length;
  if (!texels) throw new Error('the mask is empty');
  return {
    rmse: Math.sqrt(errors.reduce((sum, e) => sum + e * e, 0) / texels),
    bias: errors.reduce((sum, e) => sum + e, 0) / texels,
    p999: errors.map(Math.abs).sort()[Math.ceil(0.999 * texels) - 1],
    texels,
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (process.argv.length !== 5) {
    console.error('usage: node compare.mjs <candidate> <reference> <mask>');
    process.exit(2);
  }
  console.log(JSON.stringify(compare(...process.argv.slice(2))));
}
