/** The triangles of a strip or a fan, all wound as the first is. */
export function unroll(corners: Uint32Array, isFan: boolean): Uint32Array {
  return new Uint32Array(3 * Math.max(0, corners.length - 2)).map((_, at) => {
    const [triangle, corner] = [Math.floor(at / 3), at % 3];
    if (corner === 0) return corners[isFan ? 0 : triangle];
    return corners[triangle + (isFan || triangle % 2 === 0 ? corner : 3 - corner)];
  });
}
