/** The name of each kind of problem that `check` reports. Users' files hold these, so add names and never change one. */
export const RULES = [
  'max-triangles',
  'max-draw-calls',
  'max-texture-memory',
  'max-texture-size',
  'degenerate-face',
  'flipped-face',
  'stray-normals',
  't-junction',
  'overlapping-uvs',
  'missing-map',
  'missing-file',
  'lossy-import',
  'no-such-file',
  'unreadable-model',
  'unreadable-image',
  'effect-error',
  'effect-warning',
  'bad-settings',
  'unknown-setting',
  'unmatched-setting',
  'old-scale',
  'idle-region',
] as const;

export type Rule = (typeof RULES)[number];

/** A problem that has yet to be given its file. */
export interface Finding {
  rule: Rule;
  severity: 'error' | 'warning' | 'note';
  message: string;
}

/** The lists of folders, recipe and flags are joined in that order, and `none` takes back all before it. */
export type IgnoreList = (Rule | 'none')[];

export function isIgnored(rule: Rule, list: IgnoreList): boolean {
  return list.lastIndexOf(rule) > list.lastIndexOf('none');
}
