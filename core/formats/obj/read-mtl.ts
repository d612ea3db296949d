import type { Place } from '../../diagnostic.ts';
import { createMapRef, type MapRef } from '../../model/material.ts';
import { parseNumber } from '../../text/scanner.ts';
import { isPlaceholderPath } from '../reader.ts';
import { ObjScanner, unquote, type Name } from './obj-scanner.ts';

/** A material as written. Its statements are in lower case, under their usual names. */
export interface MtlEntry extends Name {
  place: Place;
  values: Map<string, number[]>;
  maps: Map<string, { map: MapRef; place: Place }>;
  /** What was written in a form that is not read. */
  leftOut: string[];
}

export interface Library {
  /** The comments at its top, which name the program that wrote it. */
  heading: string;
  entries: MtlEntry[];
}

/** Other spellings, from Substance, Apple's Model I/O and scanners. */
const USUAL_NAMES = new Map(
  Object.entries({
    roughness: 'pr',
    metallic: 'pm',
    map_roughness: 'map_pr',
    map_metallic: 'map_pm',
    map_metalness: 'map_pm',
    map_opacity: 'map_d',
    map_emissive: 'map_ke',
    map_occlusion: 'map_ao',
    map_bump: 'bump',
    map_refl: 'refl',
    map_disp: 'disp',
    map_kn: 'norm',
    map_norm: 'norm',
    map_normal: 'norm',
    map_tangentspacenormal: 'norm',
    kt: 'tf',
    map_kt: 'map_tf',
  }),
);
const MAP = /^(map_.+|bump|norm|refl|disp|decal)$/;
/** A word that is no number is an error in these. In the others, it leaves the statement out. */
const BASIC_VALUES = new Set(['kd', 'ks', 'ke', 'ns', 'd', 'tr']);
const FURTHER_VALUES = new Set('ka tf ni illum pr pm ps pc pcr aniso anisor translucence'.split(' '));
/** `m` is the matte. */
const SWIZZLE_OF_CHANNEL = new Map<string | undefined, string>(
  Object.entries({ r: 'rrr1', g: 'ggg1', b: 'bbb1', m: 'aaa1' }),
);
const OPTIONS_WITH_A_WORD = new Set(['-blendu', '-blendv', '-cc', '-clamp', '-imfchan', '-type', '-colorspace']);
const OPTIONS_WITH_NUMBERS = new Map(
  Object.entries({ '-o': 3, '-s': 3, '-t': 3, '-mm': 2, '-bm': 1, '-boost': 1, '-texres': 1 }),
);

export function readMtl(bytes: Uint8Array, file: string): Library {
  const scanner = new ObjScanner(bytes, file);
  const entries: MtlEntry[] = [];
  for (; scanner.nextStatement(); scanner.skipStatement()) {
    const start = scanner.at;
    const written = scanner.statement().replace(/^adobe_/, '');
    const statement = USUAL_NAMES.get(written) ?? written;
    const entry = entries.at(-1);
    if (statement === 'newmtl') {
      entries.push({ ...scanner.name(), place: scanner.place(start), values: new Map(), maps: new Map(), leftOut: [] });
    } else if (entry && MAP.test(statement)) {
      const map = readMap(scanner, entry.leftOut);
      if (!isPlaceholderPath(map.asked) && !entry.maps.has(statement))
        entry.maps.set(statement, { map, place: scanner.place(start) });
    } else if (entry && (BASIC_VALUES.has(statement) || FURTHER_VALUES.has(statement))) {
      readValue(scanner, statement, entry);
    }
  }
  return { heading: scanner.heading(), entries };
}

function readValue(scanner: ObjScanner, statement: string, { values, leftOut }: MtlEntry): void {
  if (peekWord(scanner).toLowerCase() === '-halo') {
    scanner.word();
    leftOut.push('the halo');
  }
  const first = peekWord(scanner);
  if (parseNumber(first) === undefined && (!BASIC_VALUES.has(statement) || /^(spectral|xyz)$/i.test(first))) {
    if (scanner.hasValue()) leftOut.push(`"${statement} ${first.slice(0, 24)}"`);
    return;
  }
  const numbers = [scanner.number() || 0];
  if (/^k[dse]$/.test(statement) && scanner.hasValue()) numbers.push(scanner.number() || 0, scanner.number() || 0);
  else numbers.push(...readNumbers(scanner, 2));
  if (numbers.every((number) => Number.isFinite(Math.fround(number)))) values.set(statement, numbers);
}

function readNumbers(scanner: ObjScanner, most: number): number[] {
  const numbers: number[] = [];
  while (numbers.length < most && parseNumber(peekWord(scanner)) !== undefined) numbers.push(scanner.number() || 0);
  return numbers;
}

/** Options, then a path that may hold spaces. Some exporters put `-bm` after the path. */
function readMap(scanner: ObjScanner, leftOut: string[]): MapRef {
  const words = new Map<string, string>();
  const options = new Map<string, number[]>();
  for (;;) {
    const option = peekWord(scanner).toLowerCase();
    const most = OPTIONS_WITH_NUMBERS.get(option) ?? 0;
    if (most === 0 && !OPTIONS_WITH_A_WORD.has(option)) break;
    scanner.word();
    if (most === 0) words.set(option, scanner.word().toLowerCase());
    options.set(option, readNumbers(scanner, most));
  }
  const [path, lateBumpScale = ''] = scanner
    .path()
    .replace(/(\.\w{3,4}"?)\s+#.*$/, '$1')
    .split(/\s+-bm\s+/);
  const [base = 0, gain = 1] = options.get('-mm') ?? [];
  if (base !== 0 || gain !== 1) leftOut.push(`the -mm of "${path}"`);
  const [scaleU = 1, scaleV = 1] = options.get('-s') ?? [];
  const [offsetU = 0, offsetV = 0] = options.get('-o') ?? [];
  const wrap = words.get('-clamp') === 'on' ? 'clamp' : 'repeat';
  return createMapRef(unquote(path), {
    wrap: [wrap, wrap],
    swizzle: SWIZZLE_OF_CHANNEL.get(words.get('-imfchan')) ?? 'rgba',
    transform: [scaleU, 0, offsetU, 0, scaleV, offsetV],
    bumpScale: options.get('-bm')?.[0] ?? (parseNumber(lateBumpScale) || 1),
  });
}

function peekWord(scanner: ObjScanner): string {
  const start = scanner.at;
  const word = scanner.word();
  scanner.at = start;
  return word;
}
