// The smoothing groups that have no number. The text kernel compiles this file too.

export const FLAT = 0;
/** Smooth with the other such faces, but keep creases. */
export const BY_ANGLE = -1;
