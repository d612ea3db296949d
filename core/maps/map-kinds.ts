import type { MapRef, Slot } from '../model/material.ts';

/** How a slot reads an image. */
export type Reading = Partial<Pick<MapRef, 'swizzle' | 'isInverted' | 'isGreenDown'>>;

export interface MapKind {
  /** What ends its name, in lower case and without punctuation. Commonest first. */
  suffixes: string[];
  fills: Partial<Record<Slot, Reading>>;
  /** The name says which way green points. */
  tellsGreen?: boolean;
}

/** The slots that only a PBR material reads. */
export const PBR_SLOTS: Slot[] = ['metalrough', 'roughness', 'metalness'];

const kind = (suffixes: string, fills: MapKind['fills']): MapKind => ({ suffixes: suffixes.split(' '), fills });
const [WHOLE, RED, GREEN, BLUE] = ['rgba', 'rrr1', 'ggg1', 'bbb1'].map((swizzle): Reading => ({ swizzle }));
const SMOOTHNESS: Reading = { swizzle: 'aaa1', isInverted: true };
const NORMALS = 'n normal normals normalmap nrm norm nm nor';

/** The direction may come before the word or after it. */
function normalsKind(directions: string[], normal: Reading): MapKind {
  const suffixes = directions.flatMap((way) => NORMALS.split(' ').flatMap((word) => [word + way, way + word]));
  return { suffixes, fills: { normal }, tellsGreen: true };
}

/** What the tools and the texture libraries call their images. Of two for one slot, the earlier is the better. */
export const MAP_KINDS: MapKind[] = [
  kind('d diff diffuse albedo basecolor col color colour basecolour basemap albedotransparency bc', { diffuse: {} }),
  kind('misc miscellaneous', { misc: {} }),
  kind('orm occlusionroughnessmetallic occlusionroughnessmetalness arm', { ao: WHOLE, metalrough: WHOLE }),
  kind('metalrough metallicroughness metalroughness roughnessmetallic', { metalrough: WHOLE }),
  kind('maskmap', { ao: GREEN, roughness: SMOOTHNESS, metalness: RED }),
  kind('rma', { ao: BLUE, roughness: RED, metalness: GREEN }),
  kind('mra mrao', { ao: BLUE, roughness: GREEN, metalness: RED }),
  kind('ord ordp', { ao: RED, roughness: GREEN }),
  kind('metallicsmoothness metalsmoothness metallicgloss', { roughness: SMOOTHNESS, metalness: RED }),
  kind('roughness rough', { roughness: {} }),
  kind('gloss glossiness smoothness', { roughness: { isInverted: true } }),
  kind('specularsmoothness specularglossiness', { roughness: SMOOTHNESS }),
  kind('metallic metalness metal metalic', { metalness: {} }),
  kind('mixedao ao occlusion ambientocclusion occ ambient', { ao: {} }),
  normalsKind(['gl', 'opengl', 'ogl'], {}),
  normalsKind(['dx', 'directx'], { isGreenDown: true }),
  kind(`${NORMALS} local nrm16 bump`, { normal: {} }),
  kind('e emissive emission glow emissioncolor emissivecolor', { emissive: {} }),
  kind('opacity alpha', { opacity: {} }),
  kind('s spec specular', { specular: {} }),
  // Known, so that they are not taken for colour.
  kind('height disp disp16 displacement bump16 depth curvature cavity thickness position id mask a r m h', {}),
  kind('bent bentnormal worldnormal worldspacenormal objectnormal objectspacenormal', {}),
  kind(
    'transmission translucency scattering sss refl fuzz specularlevel coatroughness coatnormal sheenroughness sheencolor',
    {},
  ),
];

/** Letters that mean many things, unless a set has both `_R` and `_M`. */
export const INITIALS = new Map(Object.entries({ a: 'albedo', r: 'roughness', m: 'metallic' }));

export const slotsOf = ({ fills }: MapKind): Slot[] => Object.keys(fills) as Slot[];

export const isPbrKind = ({ fills }: MapKind): boolean => PBR_SLOTS.some((slot) => fills[slot]);

/** How an image of this kind is read in a slot, which may be for just one of the channels of a metalrough map. */
export function readingOf({ fills }: MapKind, slot: Slot): Reading | undefined {
  if (fills.metalrough && slot === 'roughness') return GREEN;
  return fills.metalrough && slot === 'metalness' ? BLUE : fills[slot];
}

/** Those of the images that hold just this slot's map, and hold it plainly. */
export function plainSuffixesOf(slot: Slot): string[] {
  return MAP_KINDS.filter(
    ({ fills: { [slot]: reading } }) => reading && (slot === 'metalrough' || Object.keys(reading).length === 0),
  ).flatMap(({ suffixes, tellsGreen }) => (tellsGreen ? [] : suffixes));
}
