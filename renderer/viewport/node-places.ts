import { Matrix4, Vector3 } from 'three';
import { poseNodes, type PosedNodes } from '../../core/animation/pose-nodes.ts';
import type { Clip } from '../../core/model/clip.ts';
import type { Model } from '../../core/model/model.ts';
import { matrixAt } from '../../runtime/batches/instance-batch.ts';

/** In the world. As glTF says, a camera and a light take no scale from their node. */
export interface NodePlace {
  position: Vector3;
  /** The node's -Z and +Y, of unit length. */
  forward: Vector3;
  up: Vector3;
}

/** Where a model's nodes are at one moment. The clip is worked out only if one is asked for. */
export class NodePlaces {
  /** The length in the world of one of the model's units. */
  readonly scale: number;
  private moves?: PosedNodes['moves'];

  constructor(
    readonly model: Model,
    private readonly toWorld: Matrix4,
    private readonly clip: Clip | undefined,
    private readonly time: number,
  ) {
    this.scale = toWorld.getMaxScaleOnAxis();
  }

  of(node: number): NodePlace {
    const { model, clip, time } = this;
    this.moves ??= clip ? poseNodes(model, clip, time).moves : [];
    const matrix = matrixAt({ node, frame: model.nodes[node].frame }, this.moves).premultiply(this.toWorld);
    const along = (axis: Vector3): Vector3 => {
      const turned = axis.clone().transformDirection(matrix);
      return turned.lengthSq() > 0 ? turned : axis;
    };
    const position = new Vector3().setFromMatrixPosition(matrix);
    return { position, forward: along(new Vector3(0, 0, -1)), up: along(new Vector3(0, 1, 0)) };
  }
}
