/** Matches a whole name in any letter case. `*` stands for any text. */
export function patternOf(name: string): RegExp {
  const pieces = name.split(/\*+/).map((piece) => piece.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${pieces.join('.*')}$`, 'is');
}
