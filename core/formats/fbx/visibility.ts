import { memoize } from '../../memoize.ts';
import type { Exporter } from './exporter.ts';
import { parentOf, type FbxObject } from './objects.ts';
import type { Take } from './takes.ts';

export interface Visibility {
  isHidden: (model: FbxObject) => boolean;
  /** Whether all below it is hidden too. */
  isWhollyHidden: (model: FbxObject) => boolean;
}

/** One that some clip shows is shown. */
export function visibilityOf(models: FbxObject[], takes: Take[], { isBlender }: Exporter): Visibility {
  const isOff = (model: FbxObject): boolean =>
    model.number('Visibility', 1) === 0 &&
    takes.every((take) =>
      take.curvesOf([model], ['Visibility']).every(({ times, valueAt }) => times.every((time) => valueAt(time) === 0)),
    );
  // `Visibility` reaches a node's children, except in Blender. `Show`, on a node or on its layer, is Max's way and does not.
  const isSwitchedOff: (model: FbxObject) => boolean = memoize((model) => {
    const parent = !isBlender && model.number('Visibility Inheritance', 1) !== 0 && parentOf(model);
    return isOff(model) || (parent ? isSwitchedOff(parent) : false);
  });
  const isHidden = (model: FbxObject): boolean =>
    isSwitchedOff(model) ||
    model.number('Show', 1) === 0 ||
    model.owners.some(({ object }) => object.subtype === 'DisplayLayer' && object.number('Show', 1) === 0);

  const shown = new Set<FbxObject>();
  for (const model of models.filter((each) => !isHidden(each)))
    for (let above: FbxObject | undefined = model; above && !shown.has(above); above = parentOf(above))
      shown.add(above);
  return { isHidden, isWhollyHidden: (model) => !shown.has(model) };
}
