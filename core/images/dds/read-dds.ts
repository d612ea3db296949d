import { InputError } from '../../diagnostic.ts';
import { checkSize, isHalfImage, type Bitmap, type Texture } from '../image.ts';
import type { Codec } from './codec.ts';
import { codecNamed } from './pixel-formats.ts';
import { maskedCodec } from './plain.ts';

/** Where the header keeps each field. The last three are in the DX10 header. */
const FIELDS = {
  height: 12,
  width: 16,
  pitch: 20,
  depth: 24,
  levels: 28,
  pixelFlags: 80,
  code: 84,
  pixelBits: 88,
  red: 92,
  green: 96,
  blue: 100,
  alpha: 104,
  caps: 112,
  dxgiFormat: 128,
  dxgiFlags: 136,
  alphaMode: 144,
};
type Header = (field: keyof typeof FIELDS) => number;

const PIXELS = { withAlpha: 0x1, alphaOnly: 0x2, coded: 0x4, rgb: 0x40, grey: 0x20000, signed: 0x80000 };
const [VOLUME, CUBE, ALL_FACES, DXGI_CUBE, PREMULTIPLIED] = [0x200000, 0x200, 0xfc00, 0x4, 2];

/** The top level of a DDS, be it flat, a cube map or a volume. Throws a RangeError when it is cut short. */
export function readDds(bytes: Uint8Array): Texture {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const header: Header = (field) => view.getUint32(FIELDS[field], true);
  const [width, height] = [header('width'), header('height')];
  checkSize(width, height);
  const code = codeOf(header);
  const codec = code === undefined ? codecFromMasks(header) : codecNamed(code === 'DX10' ? header('dxgiFormat') : code);
  if (!codec) {
    const format = code === 'DX10' ? `DXGI format ${header('dxgiFormat')}` : code && `the format ${code}`;
    throw new InputError(`this DDS holds ${format ?? 'a palette or unusual pixels'}, which Drydock does not read`);
  }
  const isCube = header('caps') & CUBE || (code === 'DX10' && header('dxgiFlags') & DXGI_CUBE);
  if (isCube && code !== 'DX10' && (header('caps') & ALL_FACES) !== ALL_FACES) {
    throw new InputError('this cube map lacks some of its six faces');
  }

  const data = bytes.subarray(code === 'DX10' ? 148 : 128);
  const { pitch, faceBytes } = measure(header, codec, data.length / (isCube ? 6 : 1));
  const topBytes = pitch * Math.ceil(height / codec.blockSide);
  const [count, stride] = isCube ? [6, faceBytes] : [(header('caps') & VOLUME && header('depth')) || 1, topBytes];
  checkSize(width, count);
  if (data.length < (count - 1) * stride + topBytes) throw new RangeError();
  const faces = Array.from({ length: count }, (_, face) =>
    codec.decode(data.subarray(face * stride), width, height, pitch),
  );
  const isPremultiplied = code === 'DX10' ? (header('alphaMode') & 7) === PREMULTIPLIED : /DXT[24]/.test(code ?? '');
  if (isPremultiplied) faces.forEach(divideByAlpha);
  const { lacksBlue, heights } = codec;
  const details = { lacksBlue, heights: heights && ((): Float32Array => heights(data, width, height, pitch)) };
  return isCube || count === 1 ? { faces, ...details } : { faces: [faces[0]], slices: faces, ...details };
}

function codeOf(header: Header): string | undefined {
  if (!(header('pixelFlags') & PIXELS.coded)) return undefined;
  const letters = String.fromCharCode(...[0, 8, 16, 24].map((shift) => (header('code') >> shift) & 255));
  return /^[ -~]{4}$/.test(letters) ? letters : String(header('code'));
}

function codecFromMasks(header: Header): Codec | undefined {
  const [flags, bits] = [header('pixelFlags'), header('pixelBits')];
  const alpha = flags & (PIXELS.withAlpha | PIXELS.alphaOnly) ? header('alpha') : 0;
  if (flags & PIXELS.grey) {
    // Writers often get these masks wrong, but grey always comes first, and alpha takes half of the pixel.
    const grey = 2 ** (alpha ? bits / 2 : bits) - 1;
    return maskedCodec(bits, [grey, 0, 0, 2 ** bits - 1 - grey], 'unsigned');
  }
  const colours = flags & (PIXELS.rgb | PIXELS.signed) ? [header('red'), header('green'), header('blue')] : [0, 0, 0];
  return maskedCodec(bits, [...colours, alpha], flags & PIXELS.signed ? 'signed' : 'unsigned');
}

/** Some writers pad rows to four bytes. Others only say so, and then the file is too short for it. */
function measure(header: Header, { blockSide, blockBytes }: Codec, room: number): { pitch: number; faceBytes: number } {
  const blocks = (side: number, level: number): number => Math.ceil(Math.max(1, side >> level) / blockSide);
  const [padded, tight] = [4, 1].map((unit) => {
    const pitchAt = (level: number): number => unit * Math.ceil((blocks(header('width'), level) * blockBytes) / unit);
    let faceBytes = 0;
    for (let level = 0; level < Math.min(Math.max(1, header('levels')), 15); level++) {
      faceBytes += pitchAt(level) * blocks(header('height'), level);
    }
    return { pitch: pitchAt(0), faceBytes };
  });
  return header('pitch') === padded.pitch && padded.faceBytes <= room ? padded : tight;
}

function divideByAlpha(surface: Bitmap): void {
  if (isHalfImage(surface)) return;
  const { pixels } = surface;
  for (let at = 0; at < pixels.length; at++) {
    const alpha = pixels[at | 3];
    if (at % 4 !== 3 && alpha > 0) pixels[at] = Math.min(255, Math.round((255 * pixels[at]) / alpha));
  }
}
