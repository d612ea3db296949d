import { createMapRef, createMaterial, type MapRef, type Material, type Rgb, type Slot } from '../../model/material.ts';
import { parseNumber } from '../../text/scanner.ts';
import { ambientSlot, isPlaceholderPath, shineOf, withoutOwnAlpha, type ReadContext } from '../reader.ts';
import { ObjScanner, unquote } from './obj-scanner.ts';

const SLOT_OF_STATEMENT = new Map<string, Slot>([
  ['map_kd', 'diffuse'],
  ['map_ks', 'specular'],
  ['map_ke', 'emissive'],
  ['map_d', 'opacity'],
  ['map_ao', 'ao'],
  ['map_bump', 'normal'],
  ['bump', 'normal'],
  ['norm', 'normal'],
  ['map_kn', 'normal'],
]);
/** `m` is the matte. */
const SWIZZLE_OF_CHANNEL = new Map<string | undefined, string>(
  Object.entries({ r: 'rrr1', g: 'ggg1', b: 'bbb1', m: 'aaa1' }),
);
const OPTIONS_WITH_A_WORD = new Set(['-blendu', '-blendv', '-cc', '-clamp', '-imfchan', '-type', '-colorspace']);
const OPTIONS_WITH_NUMBERS = new Map(
  Object.entries({ '-o': 3, '-s': 3, '-t': 3, '-mm': 2, '-bm': 1, '-boost': 1, '-texres': 1 }),
);

export interface Defined {
  key: string;
  material: Material;
}

export function readMtl(bytes: Uint8Array, file: string, noteMap: ReadContext['noteMap']): Defined[] {
  const scanner = new ObjScanner(bytes, file);
  const materials: Defined[] = [];
  for (; scanner.nextStatement(); scanner.skipLine()) {
    const start = scanner.at;
    const statement = scanner.statement();
    const material = materials.at(-1)?.material;
    if (statement === 'newmtl') {
      const { name, key } = scanner.name();
      materials.push({ key, material: createMaterial(name) });
    } else if (material && (SLOT_OF_STATEMENT.has(statement) || statement === 'map_ka')) {
      const map = readMap(scanner, statement === 'map_d');
      const slot = SLOT_OF_STATEMENT.get(statement) ?? ambientSlot(map.asked);
      if (!slot || isPlaceholderPath(map.asked)) continue;
      if (statement === 'norm' || !material.maps[slot]) material.maps[slot] = map;
      noteMap(map.asked, scanner.place(start));
    } else if (material) {
      readValue(scanner, statement, material);
    }
  }
  for (const { material } of materials)
    if (material.maps.opacity?.swizzle === 'rgba') material.maps = withoutOwnAlpha(material.maps);
  return materials;
}

function readValue(scanner: ObjScanner, statement: string, material: Material): void {
  const number = (): number => scanner.number() || 0;
  const colour = (fallback: Rgb): Rgb => {
    if (/^(spectral|xyz)$/i.test(peekWord(scanner))) return fallback;
    const red = number();
    return scanner.hasValue() ? [red, number(), number()] : [red, red, red];
  };
  if (statement === 'kd') material.diffuse = colour(material.diffuse);
  else if (statement === 'ks') material.specular = colour(material.specular);
  else if (statement === 'ke') material.emissive = colour(material.emissive);
  else if (statement === 'ns') material.shine = shineOf(number());
  else if (statement === 'tr') material.opacity = 1 - number();
  else if (statement === 'd' && peekWord(scanner) !== '-halo') material.opacity = number();
}

/** Options, then a path that may hold spaces. Some exporters put `-bm` after the path. */
function readMap(scanner: ObjScanner, isOneChannel: boolean): MapRef {
  const words = new Map<string, string>();
  const options = new Map<string, number[]>();
  for (;;) {
    const option = peekWord(scanner).toLowerCase();
    const most = OPTIONS_WITH_NUMBERS.get(option) ?? 0;
    if (most === 0 && !OPTIONS_WITH_A_WORD.has(option)) break;
    scanner.word();
    if (most === 0) words.set(option, scanner.word().toLowerCase());
    const numbers: number[] = [];
    while (numbers.length < most && parseNumber(peekWord(scanner)) !== undefined) numbers.push(scanner.number() || 0);
    options.set(option, numbers);
  }
  const [path, lateBumpScale = ''] = scanner
    .restOfLine()
    .replace(/(\.\w{3,4}"?)\s+#.*$/, '$1')
    .split(/\s+-bm\s+/);
  const [scaleU = 1, scaleV = 1] = options.get('-s') ?? [];
  const [offsetU = 0, offsetV = 0] = options.get('-o') ?? [];
  const wrap = words.get('-clamp') === 'on' ? 'clamp' : 'repeat';
  return createMapRef(unquote(path), {
    wrap: [wrap, wrap],
    swizzle: (isOneChannel && SWIZZLE_OF_CHANNEL.get(words.get('-imfchan'))) || 'rgba',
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
