// What the kernel and its host both name. This file is compiled as AssemblyScript and as TypeScript.

/** Ends the window, and is what a read past it gives. */
export const END = -1;
/** The kernel reads whole vectors, so this many bytes of END follow the window. */
export const PADDING = 32;

/** A numbered list takes three columns: the numbers of its rows, their offsets in the text, and their values. */
export enum AseColumn {
  /** Their values are doubles. */
  Vertices = 0,
  Faces = 3,
  TextureVertices = 6,
  TextureFaces = 9,
  Colours = 12,
  ColourFaces = 15,
  VertexNormals = 18,
  FaceNormals = 21,
  SmoothingMasks = 24,
  SmoothingGroups,
  MaterialIds,
}

/** The keys of an ASE controller: where each is, how many numbers it has, and those numbers in double precision. */
export enum KeyColumn {
  Offsets,
  Counts,
  Numbers,
}

/** A list takes two columns: its values, and the row of each polygon corner. Positions are doubles. */
export enum ObjColumn {
  Positions = 0,
  Uvs = 2,
  Normals = 4,
  Colours = 6,
  Alphas,
  /** Two values for each `#MRGB` colour: the row of the next vertex, and the colour. */
  Paint,
  PolygonEnds,
  PolygonOffsets,
}

export const COLUMN_COUNT = 27;

export enum Fault {
  NotWhole,
  TooLarge,
  TooManyTriangles,
  NoCorner,
  BadPosition,
  BadPaint,
  FaceCutShort,
  TooFewCorners,
  IndexBeforeFirst,
}
