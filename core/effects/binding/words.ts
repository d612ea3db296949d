/** What authors put before a name to mark it as a uniform. */
const PREFIX = /^(g|u|m|i|s|uni|in|gl|osg|unity|uniform)$/;

/** `g_lightColor0` gives light, color and 0. */
export function wordsOf(name: string): string[] {
  const words = (name.match(/[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]*|\d+/g) ?? []).map((word) => word.toLowerCase());
  const bare = words.length > 1 && PREFIX.test(words[0]) ? words.slice(1) : words;
  return bare.map((word) => word.replace('colour', 'color'));
}

/** A name without its prefix, case and underscores. */
export function plainName(name: string): string {
  return wordsOf(name).join('');
}
