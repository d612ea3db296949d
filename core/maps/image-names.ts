import { basename, normalize } from '../files/paths.ts';
import { MAP_KINDS, type MapKind } from './map-kinds.ts';
import { foldName, imageStem } from './names.ts';

const KINDS = new Map(MAP_KINDS.flatMap((kind) => kind.suffixes.map((suffix) => [suffix, kind])));
/** What tools write after the kind: a size, a tile, a variation, a level of detail, or which way green points. */
const TRAILER = /^(\d+k?|var\d+|lod\d+|gl|dx|open(gl)?|directx?)$/;
const SIZE = /^(\d+k|128|256|512|1024|2048|4096|8192)$/;
/** Poliigon's workflow, as in `Tiles_COL_2K_METALNESS`. Megascans has the kind there: `tiles_2K_Metalness`. */
const WORKFLOW = /(?<=_[A-Z]{2,}\d*_\d+K)_(METALNESS|SPECULAR)$/;

export interface ImageName {
  subject: string;
  kind?: MapKind;
  suffix?: string;
  /** In texels, if the name gives one. */
  size?: number;
  /** What tells it from others of its subject and kind, such as the number of a UDIM tile. */
  variant?: string;
}

/** Its words in lower case, parted at punctuation and capitals, with a space between. */
export function subjectOf(name: string): string {
  const words = foldName(name.replace(/(?<=\p{Ll})(?=\p{Lu}\p{L})/gu, ' ')).match(/[\p{L}\p{N}]+/gu);
  return words?.join(' ') ?? '';
}

/** What an image's name says: `Hull_BaseColor_4k.png` is of the subject `hull`, and for the diffuse slot. */
export function readImageName(path: string, materials: string[] = []): ImageName {
  const stem = imageStem(basename(normalize(path)));
  const whole = subjectOf(stem);
  // A material may well be called Metal.
  if (materials.some((name) => subjectOf(name) === whole)) return { subject: whole };
  const words = subjectOf(stem.replace(WORKFLOW, '')).split(' ');
  const last = words.findLastIndex((word) => !TRAILER.test(word));
  // For the same reason, `rusty_metal_rough` is no metalrough map.
  const first = words[last - 1] === 'metal' && /metal[-_. ](rough|smooth)/i.test(stem) ? last : Math.max(0, last - 2);
  for (let start = first; start >= 0 && start <= last; start++) {
    for (let end = Math.min(words.length, last + 3); end > last; end--) {
      const suffix = words.slice(start, end).join('');
      const kind = KINDS.get(suffix) ?? (suffix.length > 4 ? KINDS.get(suffix.replace(/map$/, '')) : undefined);
      // A letter alone, as in `e.png`, is a name.
      if (!kind || (start === 0 && suffix.length === 1)) continue;
      const size = words.findLast((word, at) => SIZE.test(word) && (at >= end || word.endsWith('k')));
      return {
        subject: words.slice(0, start).join(' '),
        kind,
        suffix,
        size: size ? parseInt(size) * (size.endsWith('k') ? 1024 : 1) : undefined,
        variant: words
          .slice(end)
          .filter((word) => !SIZE.test(word) && word !== 'var1' && word !== 'lod0')
          .join(' '),
      };
    }
  }
  return { subject: whole };
}
