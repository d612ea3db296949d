import { BC1, BC2, bc3, bc4, bc5 } from './bc1-5.ts';
import { bc6h } from './bc6h.ts';
import { BC7 } from './bc7.ts';
import type { Codec } from './codec.ts';
import { namedCodec } from './plain.ts';

/** Each codec, with its DXGI numbers, and its four-letter codes and Direct3D 9 numbers, as text. */
const FORMATS: [names: (number | string)[], create: () => Codec][] = [
  [[70, 71, 72, 'DXT1'], () => BC1],
  [[73, 74, 75, 'DXT2', 'DXT3'], () => BC2],
  [[76, 77, 78, 'DXT4', 'DXT5'], () => bc3('alpha')],
  [['RXGB'], () => bc3('red')],
  [[79, 80, 'ATI1', 'BC4U'], () => bc4(false)],
  [[81, 'BC4S'], () => bc4(true)],
  [[82, 83, 'ATI2', 'BC5U'], () => bc5(false)],
  [[84, 'BC5S'], () => bc5(true)],
  [[94, 95], () => bc6h(false)],
  [[96], () => bc6h(true)],
  [[97, 98, 99], () => BC7],
  [[2, '116'], () => namedCodec('R32G32B32A32', 'float')],
  [[6], () => namedCodec('R32G32B32', 'float')],
  [[16, '115'], () => namedCodec('R32G32', 'float')],
  [[41, '114'], () => namedCodec('R32', 'float')],
  [[10, '113'], () => namedCodec('R16G16B16A16', 'float')],
  [[34, '112'], () => namedCodec('R16G16', 'float')],
  [[54, '111'], () => namedCodec('R16', 'float')],
  [[26], () => namedCodec('R11G11B10', 'float')],
  [[11, '36'], () => namedCodec('R16G16B16A16')],
  [[13, '110'], () => namedCodec('R16G16B16A16', 'signed')],
  [[35], () => namedCodec('R16G16')],
  [[37], () => namedCodec('R16G16', 'signed')],
  [[56], () => namedCodec('R16')],
  [[24], () => namedCodec('R10G10B10A2')],
  [[27, 28, 29], () => namedCodec('R8G8B8A8')],
  [[31], () => namedCodec('R8G8B8A8', 'signed')],
  [[87, 90, 91], () => namedCodec('B8G8R8A8')],
  [[88, 92, 93], () => namedCodec('B8G8R8X8')],
  [[49], () => namedCodec('R8G8')],
  [[51], () => namedCodec('R8G8', 'signed')],
  [[61], () => namedCodec('R8')],
  [[65], () => namedCodec('A8')],
  [[85], () => namedCodec('B5G6R5')],
  [[86], () => namedCodec('B5G5R5A1')],
  [[115], () => namedCodec('B4G4R4A4')],
];

export function codecNamed(name: number | string): Codec | undefined {
  return FORMATS.find(([names]) => names.includes(name))?.[1]();
}
