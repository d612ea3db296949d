import { mat4 } from 'gl-matrix';
import type { Pose } from '../../model/clip.ts';
import { identity, inverseOf, product } from '../../model/frame.ts';
import type { Exporter } from './exporter.ts';
import { parentOf, type FbxObject } from './objects.ts';
import { axisFix, SCALE } from './transform.ts';

/** Takes a file's axes to Y up and its lengths to metres. It changes the lengths themselves, and adds no scale. */
export class Space {
  readonly axes: mat4;
  /** What a length within any node is multiplied by: the unit, or 1 where the top nodes' scale did that already. */
  readonly scale: number;

  constructor(
    settings: FbxObject,
    private readonly unit: number,
    models: FbxObject[],
    { isBlender }: Exporter,
  ) {
    this.axes = axisFix(settings);
    // Blender gets from metres to centimetres by scaling each top node by 100, on top of any scale of its own.
    const scales = models.filter((model) => !parentOf(model)).map((model) => model.numbers(SCALE, [1, 1, 1]));
    const undoing = scales.filter((scale) => {
      const size = Math.log(Math.abs(scale[0] * scale[1] * scale[2])) / 3;
      return Math.abs(size + Math.log(unit)) < (isBlender ? Math.abs(size) : 1e-4);
    });
    this.scale = 2 * undoing.length > scales.length ? 1 : unit;
  }

  pose(pose: Pose, isAtTop: boolean): Pose {
    const [length, size] = isAtTop ? [this.unit, this.unit / this.scale] : [this.scale, 1];
    // Exporters keep the 100 in a float, which can be a step off.
    const resized = (value: number): number => (size !== 1 && Math.abs(size * value - 1) < 1e-6 ? 1 : size * value);
    return pose.map((value, at) => (at < 3 ? length * value : at < 7 ? value : resized(value)));
  }

  /** For a matrix from one node's space to another's. */
  matrix(matrix: ArrayLike<number>): mat4 {
    return Array.from(matrix, (value, at) => (at >= 12 && at < 15 ? this.scale * value : value)) as mat4;
  }

  /** A node's place in the model, as the file has it. */
  asInFile(world: mat4): mat4 {
    const scaling = (factor: number): mat4 => mat4.fromScaling(identity(), [factor, factor, factor]);
    return product(scaling(1 / this.unit), inverseOf(this.axes), world, scaling(this.scale));
  }
}
