// What a scene cannot hold, in the same words for every format.

export const NO_VERTEX_ALPHA = 'the alpha of vertex colours is left out';
export const notTurned = (map: string): string => `the rotation of the map "${map}" is left out`;

/** Whether any of these RGBA colours, from 0 to 1, is less than opaque. */
export function usesAlpha(colours: ArrayLike<number> = []): boolean {
  for (let at = 3; at < colours.length; at += 4) if (colours[at] < 1) return true;
  return false;
}
