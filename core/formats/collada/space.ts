import { mat4 } from 'gl-matrix';
import { Z_UP } from '../../asset/asset.ts';
import { identity, inverseOf, product } from '../../model/frame.ts';
import type { Element } from './element.ts';

/** The unit and the up axis that the numbers inside an element have. */
export interface Space {
  metres: number;
  toYUp: readonly number[];
}

export const METRES_Y_UP: Space = { metres: 1, toYUp: identity() as number[] };

const TURNS = new Map([
  ['X_UP', [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]],
  ['Y_UP', METRES_Y_UP.toYUp],
  ['Z_UP', Z_UP],
]);

/** What the element's own `<asset>` leaves unsaid is as around it. */
export function spaceOf(element: Element | undefined, outer: Space): Space {
  const asset = element?.childrenNamed('asset').at(0);
  if (!asset) return outer;
  const unit = asset.first('unit');
  const metres = unit?.looseNumbers(unit.attribute('meter')).at(0) ?? 0;
  return {
    metres: metres > 0 ? metres : outer.metres,
    toYUp: TURNS.get(asset.textOf('up_axis').toUpperCase()) ?? outer.toYUp,
  };
}

/** Takes numbers from the inner space to the outer. Undefined where the two are alike. */
export function changeOfSpace(inner: Space, outer: Space): mat4 | undefined {
  if (inner.metres === outer.metres && inner.toYUp === outer.toYUp) return undefined;
  const [turn, scale] = [product(inverseOf(outer.toYUp as mat4), inner.toYUp as mat4), inner.metres / outer.metres];
  return mat4.scale(turn, turn, [scale, scale, scale]);
}
