/** How a material reads an image, which decides how that may be scaled and encoded. */
export interface Treatment {
  /** What red, green and blue hold: sRGB, a direction, or plain numbers. Undefined where only alpha is read. */
  kind?: 'colour' | 'normal' | 'data';
  /** Those of `rgb` that are read. */
  channels: string;
  /** Alpha says how much of the colour shows. Otherwise it is a channel like the others. */
  isOpacity?: boolean;
  /** Alpha cuts holes, so no step of it may change. */
  cutsHoles?: boolean;
  /** No byte may change in encoding. */
  isExact?: boolean;
  /** Magnified without filtering. */
  isPixelated?: boolean;
  /** A coverage mask tints it. Where the two no longer agree, at the edge of a region, white is left over. */
  isUnderMask?: boolean;
  /** Normals that lie on a flat mirror. It takes other maps to tell, so no single use says this. */
  isOnMirror?: boolean;
}

/** For a use that Drydock does not know. */
export const SAFEST: Treatment = { kind: 'data', channels: 'rgb', isExact: true };

/** The one treatment that harms none of an image's uses. */
export function safestOf(uses: Treatment[]): Treatment {
  if (uses.length === 0) return SAFEST;
  const kinds = [...new Set(uses.flatMap(({ kind }) => kind ?? []))];
  return {
    kind: kinds.length > 1 ? 'data' : kinds[0],
    channels: ['r', 'g', 'b'].filter((letter) => uses.some(({ channels }) => channels.includes(letter))).join(''),
    isOpacity: uses.every((use) => use.isOpacity),
    cutsHoles: uses.some((use) => use.cutsHoles),
    isExact: kinds.length > 1 || uses.some((use) => use.isExact),
    isPixelated: uses.some((use) => use.isPixelated),
    isUnderMask: uses.some((use) => use.isUnderMask),
  };
}
