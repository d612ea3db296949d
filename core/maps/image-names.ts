import { basename, normalize } from '../files/paths.ts';
import { INITIALS, MAP_KINDS, slotsOf, type MapKind } from './map-kinds.ts';
import { foldName, imageStem } from './names.ts';

const KINDS = new Map(MAP_KINDS.flatMap((kind) => kind.suffixes.map((suffix) => [suffix, kind])));
/** What tools write after the kind: a size, a tile, a variation, a level of detail, or which way green points. */
const TRAILER = /^(\d+k?|var\d+|lod\d+|o?gl|dx|open(gl)?|directx?)$/;
const SIZE = /^(\d+k|128|256|512|1024|2048|4096|8192)$/;
/** Poliigon's workflow, as in `Tiles_COL_2K_METALNESS`. Megascans has the kind there: `tiles_2K_Metalness`. */
const WORKFLOW = /(?<=_[A-Z]{2,}\d*_\d+K)_(METALNESS|SPECULAR)$/;
/** Painter's colour space, as in `_Normal_Utility - Raw`, or the extension that it had before it was converted. */
const REMARK = /[-_ ](utility - )?(srgb|raw|linear|non-color)( - texture)?(?=([._]1\d{3})?$)|\.(png|tga|tiff?|jpe?g)$/i;

export interface ImageName {
  subject: string;
  kind?: MapKind;
  suffix?: string;
  /** In texels, if the name gives one. */
  size?: number;
  /** What tells it from others of its subject and kind, such as the number of a UDIM tile. */
  variant?: string;
  /** How it reads if the first word of a kind that has no slot, such as `Coat_Normal`, belongs to the subject. */
  shorter?: ImageName;
}

/** Its words in lower case, parted at punctuation and capitals, with a space between. */
export function subjectOf(name: string): string {
  const words = foldName(name.replace(/(?<=\p{Ll})(?=\p{Lu}\p{L})/gu, ' ')).match(/[\p{L}\p{N}]+/gu);
  return words?.join(' ') ?? '';
}

/**
 * Reads names in one another's company. Beside `Hero_Coat_BaseColor`, or for a material `Coat`, `Hero_Coat_Normal` is
 * not the normals of a clear coat.
 */
export function readImageNames(paths: string[], materials: string[] = []): ImageName[] {
  const alone = paths.map((path) => readImageName(path, materials));
  const stems = new Set(alone.flatMap(({ subject, kind }) => (kind ? subject : [])));
  const [suffixes, ends] = [
    new Set(alone.map(({ subject, suffix }) => `${subject}/${suffix}`)),
    materials.map(subjectOf),
  ];
  const isSubject = (words: string): boolean => stems.has(words) || ends.some((end) => ` ${words}`.endsWith(` ${end}`));
  return alone.map((name) => {
    const { subject, suffix = '', shorter } = name;
    if (shorter && isSubject(shorter.subject)) return shorter;
    const word = suffixes.has(`${subject}/r`) && suffixes.has(`${subject}/m`) && INITIALS.get(suffix);
    return word ? { ...name, kind: KINDS.get(word) } : name;
  });
}

/** What an image's name says: `Hull_BaseColor_4k.png` is of the subject `hull`, and for the diffuse slot. */
export function readImageName(path: string, materials: string[] = []): ImageName {
  const stem = imageStem(basename(normalize(path)));
  const whole = subjectOf(stem);
  // A material may well be called Metal.
  if (materials.some((name) => subjectOf(name) === whole)) return { subject: whole };
  const words = subjectOf(stem.replace(WORKFLOW, '').replace(REMARK, '')).split(' ');
  const last = words.findLastIndex((word) => !TRAILER.test(word));
  // For the same reason, `rusty_metal_rough` is no metalrough map.
  const first = words[last - 1] === 'metal' && /metal[-_. ](rough|smooth)/i.test(stem) ? last : Math.max(0, last - 2);
  const name = readKind(words, first, last);
  if (!name?.kind) return { subject: whole };
  const isParted =
    slotsOf(name.kind).length === 0 && /[-_. ]$/.test(stem.slice(0, foldName(stem).lastIndexOf(words[last])));
  return isParted && name.suffix !== words[last] ? { ...name, shorter: readKind(words, last, last) } : name;
}

/** The longest kind that starts at one of the words from `first` to `last`, and takes in the last. */
function readKind(words: string[], first: number, last: number): ImageName | undefined {
  for (let start = first; start >= 0 && start <= last; start++) {
    for (let end = Math.min(words.length, last + 4); end > last; end--) {
      const suffix = words
        .slice(start, end)
        .filter((word, at) => at === 0 || !SIZE.test(word))
        .join('');
      const kind = KINDS.get(suffix) ?? (suffix.length > 4 ? KINDS.get(suffix.replace(/map$/, '')) : undefined);
      // A letter alone, as in `e.png`, is a name.
      if (!kind || (start === 0 && suffix.length === 1)) continue;
      const size = words.findLast((word, at) => SIZE.test(word) && (at > last || word.endsWith('k')));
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
  return undefined;
}
