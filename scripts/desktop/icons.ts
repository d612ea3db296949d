import { readFileSync } from 'node:fs';
import sharp from 'sharp';

const DRAWING = readFileSync('assets/icon.svg');
const DRAWING_SIDE = 64;
const DRAWING_DPI = 72;

const ICO_SIDES = [16, 24, 32, 48, 64, 256];
const ICO_HEADER_BYTES = 6;
const ICO_ENTRY_BYTES = 16;

/** The PNG entries of an ICNS file, by their type. */
const ICNS_SIDES = { ic11: 32, ic12: 64, ic07: 128, ic08: 256, ic09: 512, ic10: 1024 };
/** macOS expects this share of clear space on each side. */
const MAC_BORDER = 0.1;

/** Drawn at its own size, so that small ones stay sharp. */
export function drawPng(side: number, borderShare = 0): Promise<Buffer> {
  const border = Math.round(side * borderShare);
  const inner = side - 2 * border;
  return sharp(DRAWING, { density: (DRAWING_DPI * inner) / DRAWING_SIDE })
    .resize(inner, inner)
    .extend({ top: border, bottom: border, left: border, right: border, background: 'transparent' })
    .png({ compressionLevel: 9 })
    .toBuffer();
}

export async function drawIco(): Promise<Buffer> {
  const pngs = await Promise.all(ICO_SIDES.map((side) => drawPng(side)));
  const header = Buffer.of(0, 0, 1, 0, pngs.length, 0);
  let offset = ICO_HEADER_BYTES + ICO_ENTRY_BYTES * pngs.length;
  const entries = pngs.map((png, at) => {
    const entry = Buffer.alloc(ICO_ENTRY_BYTES);
    // Width and height, where 0 stands for 256; no palette; one plane of 32 bits.
    entry.set([ICO_SIDES[at] % 256, ICO_SIDES[at] % 256, 0, 0, 1, 0, 32, 0]);
    entry.writeUInt32LE(png.length, 8);
    entry.writeUInt32LE(offset, 12);
    offset += png.length;
    return entry;
  });
  return Buffer.concat([header, ...entries, ...pngs]);
}

export async function drawIcns(): Promise<Buffer> {
  const blocks = Object.entries(ICNS_SIDES).map(async ([type, side]) =>
    icnsBlock(type, await drawPng(side, MAC_BORDER)),
  );
  return icnsBlock('icns', Buffer.concat(await Promise.all(blocks)));
}

function icnsBlock(type: string, contents: Buffer): Buffer {
  const block = Buffer.concat([Buffer.from(type), Buffer.alloc(4), contents]);
  block.writeUInt32BE(block.length, 4);
  return block;
}
