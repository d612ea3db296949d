// Small STL and PLY files, as text and in binary.

const FACET = 'facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 1e0 0\nendloop\nendfacet\n';
export const STL = `solid facet vertex\n${FACET}endsolid facet vertex\nsolid Lid\n${FACET}endsolid\n`;
export const BINARY_STL = Buffer.concat([
  Buffer.from('solid COLOR=\0\0\0\0'.padEnd(80)),
  Buffer.of(1, 0, 0, 0),
  Buffer.from(Float32Array.of(0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0).buffer),
  Buffer.of(31, 0),
]);

/** An L, which a fan from its first corner would not fit. */
export const L = [
  [2, 1],
  [1, 1],
  [1, 2],
  [0, 2],
  [0, 0],
  [2, 0],
];
export const plyHeader = (format: string, face = '') =>
  `ply\nformat ${format} 1.0\nelement vertex 6\nproperty short x\nproperty short y\nproperty short z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\nproperty list uchar uchar vertex_indices\n${face}end_header\n`;
export const PLY = `${plyHeader('ascii')}${L.map(([x, y]) => `${x} ${y} 0 255 51 0\n`).join('')}6 0 1 2 3 4 5\n`;
export const BINARY_PLY = Buffer.concat([
  Buffer.from(plyHeader('binary_big_endian')),
  ...L.map(([x, y]) => Buffer.of(0, x, 0, y, 0, 0, 255, 51, 0)),
  Buffer.of(6, 0, 1, 2, 3, 4, 5),
]);

export const SCANNED_PLY = `ply\nformat ascii 1.0\ncomment TextureFile a.png\ncomment TextureFile b.png
element vertex 3\nproperty double x\nproperty double y\nproperty double z\nproperty uint rgba\nproperty float quality
element face 2\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\nproperty int texnumber
property int material_index\nelement edge 1\nproperty int vertex1\nproperty int vertex2
element material 1\nproperty float opacity\nproperty float specular_power\nend_header
900000.1 0 0 255 1\n900001 0 0 4278190335 2\n900000 1 0 7 3\n3 0 1 2 6 0 0 1 0 0 1 1 0\n3 2 1 0 0 -1 0\n0 2\n0.5 30\n`;
