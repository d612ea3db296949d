type Step = [area: number, angle: number];

/**
 * Spreads rays evenly over the unit square, whose sides are the area inside a ring of the unit disc and the angle
 * around it. Ray i lies at (i, i * stride) / rays, wrapped.
 */
export interface Lattice {
  stride: number;
  /** Two shortest steps between rays. Shifts within the cell that they span reach every direction equally often. */
  cell: [Step, Step];
}

/** On the disc, a step in angle is about this much longer than the same step in area. */
const ANGLE_WEIGHT = 3;

function product(a: Step, b: Step): number {
  return a[0] * b[0] + a[1] * b[1] * ANGLE_WEIGHT ** 2;
}

/** Lagrange's reduction: the same lattice, spanned by its shortest steps. The very shortest comes first. */
function reduced(first: Step, second: Step): [Step, Step] {
  const times = Math.round(product(first, second) / product(first, first));
  const rest: Step = [second[0] - times * first[0], second[1] - times * first[1]];
  return product(rest, rest) < product(first, first) ? reduced(rest, first) : [first, rest];
}

function haveCommonFactor(a: number, b: number): boolean {
  return b === 0 ? a > 1 : haveCommonFactor(b, a % b);
}

/** The lattice whose nearest rays are farthest apart, among those that give every ray an angle of its own. */
export function latticeFor(rays: number): Lattice {
  const spacing = ({ cell: [shortest] }: Lattice): number => product(shortest, shortest);
  return Array.from({ length: rays }, (_, stride) => stride)
    .filter((stride) => !haveCommonFactor(rays, stride))
    .map((stride): Lattice => ({ stride, cell: reduced([1 / rays, stride / rays], [0, 1]) }))
    .reduce((best, lattice) => (spacing(lattice) > spacing(best) ? lattice : best));
}
