declare module 'cdt2d' {
  /** Constrained Delaunay triangulation. Without `exterior`, only what the edges enclose is kept. */
  export default function cdt2d(points: number[][], edges: number[][], options: { exterior: boolean }): number[][];
}
