import { mat4 } from 'gl-matrix';
import { InputError } from '../../diagnostic.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import type { Pose } from '../../model/clip.ts';
import { sampleTimes } from '../../asset/sample-motion.ts';
import type { AssetNode } from '../../asset/asset.ts';
import { identity } from '../../model/frame.ts';
import { aimed, type Aim } from './aim.ts';
import { parentOf, type FbxObject } from './objects.ts';
import type { Space } from './space.ts';
import type { Take } from './takes.ts';
import { AT_REST, ownPose, SCALE, type Lookup } from './transform.ts';

/** A node, and what its pose is made from. */
export interface Mover {
  node: number;
  /** All of their motion counts. Of `scaleSources`, only the scale does. */
  models: FbxObject[];
  scaleSources: FbxObject[];
  poseAt: (lookUp: Lookup) => Pose;
}

/** How a node takes its parent's scale: along its own axes, as any matrix would, or not at all. */
const INHERIT = { ownAxes: 0, plainly: 1, never: 2 };
const ONES = [1, 1, 1];
export const UNMOVED: Pose = [0, 0, 0, 0, 0, 0, 1, ...ONES];

/** The models as a tree of nodes, parents first, in which every node inherits as a matrix does. */
export class Hierarchy {
  readonly nodes: AssetNode[];
  readonly numbers = new Map<FbxObject, number>();
  readonly movers: Mover[] = [];
  private readonly depths = new Map<FbxObject | undefined, number>();
  private readonly root: number;

  constructor(
    models: FbxObject[],
    private readonly space: Space,
    private readonly takes: Take[],
    private readonly aimOf: (model: FbxObject) => Aim | undefined,
  ) {
    const { axes } = space;
    this.nodes = mat4.exactEquals(axes, identity()) ? [] : [{ name: 'Y up', parent: -1, transform: axes }];
    this.root = this.nodes.length - 1;
    for (const model of models) this.numberOf(model, []);
  }

  private numberOf(model: FbxObject, below: FbxObject[]): number {
    const known = this.numbers.get(model);
    if (known !== undefined) return known;
    if (below.includes(model)) throw new InputError(`the node "${model.name}" is its own ancestor`);
    enforceLimit(LIMITS.nesting, below.length);
    const above = parentOf(model);
    const parent = above ? this.numberOf(above, [...below, model]) : this.root;
    const depth = 1 + (this.depths.get(above) ?? 0);
    enforceLimit(LIMITS.nesting, depth);
    this.depths.set(model, depth);
    const number = this.add(model, above, parent);
    this.numbers.set(model, number);
    return number;
  }

  private add(model: FbxObject, above: FbxObject | undefined, parent: number): number {
    const { name } = model;
    if (!above || inheritanceOf(model) === INHERIT.plainly)
      return this.addMover(name, parent, [model], [], (lookUp) => ownPose(model, lookUp));

    const [undone, taken] = [[above, ...scaleGiversOf(above)], scaleGiversOf(model)];
    if (this.staysEven(undone)) {
      const dropped = undone.filter((source) => !taken.includes(source));
      return this.addMover(name, parent, [model], dropped, (lookUp) =>
        scaled(ownPose(model, lookUp), ONES, reciprocal(scaleOf(dropped, lookUp))),
      );
    }
    // No one pose can undo an uneven scale and then turn, so a node in between undoes it.
    const unscaled = this.addMover(`${name} unscaled`, parent, [], undone, (lookUp) =>
      scaled(UNMOVED, ONES, reciprocal(scaleOf(undone, lookUp))),
    );
    return this.addMover(name, unscaled, [model], undone, (lookUp) =>
      scaled(ownPose(model, lookUp), scaleOf(undone, lookUp), scaleOf(taken, lookUp)),
    );
  }

  private addMover(
    name: string,
    parent: number,
    models: FbxObject[],
    scaleSources: FbxObject[],
    poseInFile: Mover['poseAt'],
  ): number {
    const aim = models.length > 0 ? this.aimOf(models[0]) : undefined;
    const poseAt: Mover['poseAt'] = (lookUp) => {
      const pose = this.space.pose(poseInFile(lookUp), parent === this.root);
      return aim ? aimed(pose, aim) : pose;
    };
    const node = this.nodes.push({ name, parent, transform: poseAt(AT_REST) }) - 1;
    this.movers.push({ node, models, scaleSources, poseAt });
    return node;
  }

  private staysEven(models: FbxObject[]): boolean {
    const isEven = (lookUp: Lookup): boolean =>
      scaleOf(models, lookUp).every((value, _, [first]) => Math.abs(value / first - 1) < 1e-4);
    return (
      isEven(AT_REST) &&
      this.takes.every((take) =>
        sampleTimes(take.curvesOf(models, [SCALE]), take.span).every((time) => isEven(take.at(time))),
      )
    );
  }
}

function inheritanceOf(model: FbxObject): number {
  return model.number('InheritType', INHERIT.plainly);
}

/** The ancestors whose scales a model takes along its own axes. */
function scaleGiversOf(model: FbxObject): FbxObject[] {
  const parent = parentOf(model);
  if (!parent || inheritanceOf(model) === INHERIT.plainly) return [];
  return [...(inheritanceOf(model) === INHERIT.never ? [] : [parent]), ...scaleGiversOf(parent)];
}

/** A scale of 0 cannot be undone, so it is inherited plainly. Maya writes it as 1e-12. */
function scaleOf(models: FbxObject[], lookUp: Lookup): number[] {
  return models.reduce(
    (all, model) => lookUp(model, SCALE, ONES).map((value, axis) => all[axis] * (Math.abs(value) < 1e-9 ? 1 : value)),
    ONES,
  );
}

function reciprocal(scale: number[]): number[] {
  return scale.map((value) => 1 / value);
}

function scaled(pose: Pose, translation: number[], scale: number[]): Pose {
  const factors = [...translation, 1, 1, 1, 1, ...scale];
  return pose.map((value, at) => value * factors[at]);
}
