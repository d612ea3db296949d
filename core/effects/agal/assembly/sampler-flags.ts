/** Each field is four bits. A word's place in its list is its value, and other spellings follow a slash. */
const FIELDS = {
  dimension: { shift: 12, words: ['2d', 'cube', '3d'] },
  filter: {
    shift: 28,
    words: ['nearest', 'linear', 'anisotropic2x', 'anisotropic4x', 'anisotropic8x', 'anisotropic16x'],
  },
  mip: { shift: 24, words: ['mipnone/nomip', 'mipnearest', 'miplinear'] },
  wrap: { shift: 20, words: ['clamp', 'repeat/wrap', 'clamp_u_repeat_v', 'repeat_u_clamp_v'] },
  format: { shift: 8, words: ['rgba', 'dxt1/compressed', 'dxt5/compressedalpha', 'video'] },
};
/** These are single bits, which add up. */
const SPECIAL = { shift: 16, words: ['centroid', 'single', 'ignoresampler'] };

/** Undefined when the word is no flag. */
export function withFlag(flags: number, word: string): number | undefined {
  if (SPECIAL.words.includes(word)) return flags | (1 << (SPECIAL.shift + SPECIAL.words.indexOf(word)));
  for (const { shift, words } of Object.values(FIELDS)) {
    const value = words.findIndex((spellings) => spellings.split('/').includes(word));
    if (value >= 0) return (flags & ~(15 << shift)) | (value << shift);
  }
  return undefined;
}

/** Undefined for a value that has no word. */
export function flagOf(flags: number, field: keyof typeof FIELDS): string | undefined {
  const { shift, words } = FIELDS[field];
  return words.at((flags >>> shift) & 15)?.split('/')[0];
}

export function wordsOf(flags: number): string[] {
  const fields = (['dimension', 'filter', 'mip', 'wrap', 'format'] as const).map((field) => flagOf(flags, field));
  const special = SPECIAL.words.filter((_, bit) => flags & (1 << (SPECIAL.shift + bit)));
  return [...fields.filter((word) => word !== undefined).filter((word) => word !== 'rgba'), ...special];
}
