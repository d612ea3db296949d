import { Matrix3, type Plane, Vector3 } from 'three';
import type { Finish } from '../painting/finishes.ts';
import { clip, edgesOf, fencesOf, normalOf, type Pair, VertexPool, WELD_DISTANCE } from './polygon.ts';

/** A convex polygon, less the convex pieces that were cut out of it. */
export interface Face {
  outline: Vector3[];
  holes: Vector3[][];
  finish: Finish;
  /** The quad this face was cut from. Painted panel lines follow its edges, so they taper and sweep with the form. */
  facet: Vector3[];
  /** Which lengthwise strip of its loft the face lies in; negative for caps and for walls added later. */
  strip: number;
  /** Faces of one band of a lathe share a number, and are shaded as one round surface. */
  band?: number;
}

/** A convex outline to cut along, endless in the direction it is seen from. */
export type Stencil = Plane[];

/** An outline of [x, z] points, seen from above. */
export function plan(...outline: Pair[]): Stencil {
  return fencesOf(outline.map(([x, z]) => new Vector3(x, 0, z)));
}

/** An outline of [z, y] points, seen from the side. */
export function profile(...outline: Pair[]): Stencil {
  return fencesOf(outline.map(([z, y]) => new Vector3(0, y, z)));
}

/** A rectangle seen from above. */
export function patch([inner, outer]: Pair, [aft, fore]: Pair): Stencil {
  return plan([inner, aft], [outer, aft], [outer, fore], [inner, fore]);
}

/** Everything between two stations along the ship. */
export function between(aft: number, fore: number): Stencil {
  return patch([-99, 99], [aft, fore]);
}

const NO_STRIP = -1;

export function newFace(outline: Vector3[], finish: Finish, strip: number = NO_STRIP): Face {
  return { outline, holes: [], finish, facet: outline, strip };
}

/** The move that best travels each given distance along each given direction. */
function bestMove(demands: [direction: Vector3, distance: number][]): Vector3 {
  const damping = 1e-5;
  const columns = [new Vector3(damping, 0, 0), new Vector3(0, damping, 0), new Vector3(0, 0, damping)];
  const target = new Vector3();
  for (const [direction, distance] of demands) {
    columns.forEach((column, axis) => column.addScaledVector(direction, direction.getComponent(axis)));
    target.addScaledVector(direction, distance);
  }
  return target.applyMatrix3(new Matrix3().fromArray(columns.flatMap((column) => column.toArray())).invert());
}

function onCentreLine(point: Vector3): boolean {
  return Math.abs(point.x) < WELD_DISTANCE;
}

/** A selection of a shell's faces, with the tools of a polygon modeller. Each tool edits the shell. */
export class FaceSelection {
  constructor(
    readonly shell: Set<Face>,
    private readonly selected: Face[] = [...shell],
  ) {}

  strips(...strips: number[]): FaceSelection {
    const faces = this.selected.filter((face) => strips.includes(face.strip));
    return new FaceSelection(this.shell, faces);
  }

  except(...strips: number[]): FaceSelection {
    return this.strips(...this.selected.map((face) => face.strip).filter((strip) => !strips.includes(strip)));
  }

  /** Cuts the given strips, or all, along a stencil and selects the inside. Cuts may touch but not overlap. */
  cut(stencil: Stencil, ...strips: number[]): FaceSelection {
    const { selected } = strips.length > 0 ? this.strips(...strips) : this;
    const pieces = selected.flatMap((face) => {
      const outline = stencil.reduce(clip, face.outline);
      if (outline.length < 3) return [];
      face.holes.push(outline);
      return [{ ...face, outline, holes: [] }];
    });
    for (const piece of pieces) this.shell.add(piece);
    return new FaceSelection(this.shell, pieces);
  }

  /** Shrinks the selection by `inset`, lifts it, and walls the gap, except where it meets its mirror image. */
  extrude(inset: number, lift: number, wallFinish: Finish): FaceSelection {
    const pool = new VertexPool();
    const loops = this.selected.map((face) => face.outline.map((point) => pool.indexOf(point)));
    const edges = new Set(loops.flatMap(edgesOf).map(String));
    const demands = pool.points.map((): [Vector3, number][] => []);
    const rim: Pair[] = [];
    this.selected.forEach(({ outline }, index) => {
      const fences = fencesOf(outline);
      edgesOf(loops[index]).forEach(([from, to], edge) => {
        demands[from].push([normalOf(outline), lift]);
        if (edges.has(String([to, from])) || [from, to].every((end) => onCentreLine(pool.points[end]))) return;
        rim.push([from, to]);
        for (const end of [from, to]) demands[end].push([fences[edge].normal, inset]);
      });
    });
    const moved = pool.points.map((point, index) => {
      if (onCentreLine(point)) demands[index].push([new Vector3(1000, 0, 0), 0]);
      return bestMove(demands[index]).add(point);
    });
    for (const [from, to] of rim) {
      this.shell.add(newFace([pool.points[from], pool.points[to], moved[to], moved[from]], wallFinish));
    }
    this.selected.forEach((face, index) => (face.outline = loops[index].map((vertex) => moved[vertex])));
    return this;
  }

  finish(finish: Finish): FaceSelection {
    for (const face of this.selected) face.finish = finish;
    return this;
  }

  /** Raises the selection as a bevelled plate. */
  plate(finish: Finish = 'armour', thickness: number = 0.16): FaceSelection {
    return this.extrude(thickness, thickness, finish).finish(finish);
  }

  /** Sinks the selection, leaving `floor` at the bottom. */
  recess(depth: number, floor: Finish): FaceSelection {
    return this.extrude(0.06, -depth, 'duct').finish(floor);
  }

  /** Gives an open end a bright lip and a deep duct. */
  intake(depth: number, floor: Finish): FaceSelection {
    return this.extrude(0.07, 0.18, 'metal').extrude(0.09, 0, 'metal').extrude(0.1, -depth, 'duct').finish(floor);
  }

  /** Deletes faces that another part covers, so that they take no texels. */
  remove(): void {
    for (const face of this.selected) this.shell.delete(face);
  }
}
