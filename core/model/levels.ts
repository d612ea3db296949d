/** A level of detail that an export holds. Level 0 is the model itself. */
export interface Level {
  /** A GLB has all its levels. A `.bin` has a file for each. */
  file: string;
  /** As drawn, so each instance counts. */
  triangles: number;
  /** How far from its surface the farthest vertex of the source lies, in the output's units. */
  error: number;
  /** That, over the diagonal of the source's bounding box. */
  errorShare: number;
}

/** The name of an object's level in a GLB, and from level 1 on, the stem of a `.bin`'s. */
export const levelName = (name: string, level: number): string => `${name}_LOD${level}`;

export const withoutLevel = (name: string): string => name.replace(/_LOD\d+$/i, '');

export const isLowerLevel = (name: string): boolean => /_LOD0*[1-9]\d*$/i.test(name);
