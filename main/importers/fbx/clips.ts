import type { Clip } from '../../../core/model/clip.ts';
import { sampleMotion, sampleTimes, sampleWeights, spanOf } from '../../../core/scene/sample-motion.ts';
import type { Warn } from '../../../core/scene/scene.ts';
import { readCurve, TICKS_A_SECOND, type Curve } from './curve.ts';
import { weightOf } from './deformers.ts';
import type { FbxObject } from './objects.ts';
import { PIVOTS, poseOf, scaleSourceOf, type Lookup } from './transform.ts';

/** By object and property: a curve for each of the property's numbers. */
type Curves = Map<FbxObject, Map<string, (Curve | undefined)[]>>;

const MOTION = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling', 'PreRotation', 'PostRotation', ...PIVOTS];

/** `morphs` has the morph channels of each node. */
export function readClip(
  stack: FbxObject,
  nodes: Map<FbxObject, number>,
  morphs: Map<number, FbxObject[]>,
  warn: Warn,
): Clip {
  const curves = readCurves(stack, warn);
  const span = spanOf(stack.number('LocalStart', 0) / TICKS_A_SECOND, stack.number('LocalStop', 0) / TICKS_A_SECOND);
  const curvesOf = (object: FbxObject | undefined, names: string[]): Curve[] =>
    names.flatMap((name) => (object && curves.get(object)?.get(name)) ?? []).filter((curve) => curve !== undefined);
  const at =
    (time: number): Lookup =>
    (object, name, usual) => {
      const lanes = curves.get(object)?.get(name);
      return object.numbers(name, usual).map((resting, lane) => lanes?.[lane]?.valueAt(span.start + time) ?? resting);
    };

  const moves = [...nodes].flatMap(([model, node]) => {
    const own = [...curvesOf(model, MOTION), ...curvesOf(scaleSourceOf(model), ['Lcl Scaling'])];
    return own.length > 0 ? sampleMotion(node, sampleTimes(own, span), (time) => poseOf(model, at(time))) : [];
  });
  const weights = [...morphs].flatMap(([node, channels]) => {
    const own = channels.flatMap((channel) => curvesOf(channel, ['DeformPercent']));
    const weightsAt = (time: number): number[] => channels.map((channel) => weightOf(channel, at(time)));
    return own.length > 0 ? [sampleWeights(node, sampleTimes(own, span), weightsAt)] : [];
  });
  return { name: stack.name, tracks: [...moves, ...weights] };
}

function readCurves(stack: FbxObject, warn: Warn): Curves {
  const curves: Curves = new Map();
  for (const group of stack.linked('AnimationLayer').flatMap((layer) => layer.linked('AnimationCurveNode'))) {
    const target = group.owners.find(({ property }) => property);
    if (!target?.property) continue;
    const lanes: (Curve | undefined)[] = [];
    for (const { object, property = '' } of group.links) {
      const curve = readCurve(object.record, warn);
      // Angles can go several times round between two keys.
      const isTurn = target.property.endsWith('Rotation');
      lanes[Math.max(0, ['d|X', 'd|Y', 'd|Z'].indexOf(property))] = curve && {
        ...curve,
        isCurved: curve.isCurved || isTurn,
      };
    }
    if (!lanes.some(Boolean)) continue;
    const properties = curves.get(target.object) ?? new Map<string, (Curve | undefined)[]>();
    curves.set(target.object, properties);
    if (properties.has(target.property)) warn(`the layers of "${stack.name}" are not blended: the first is played`);
    else properties.set(target.property, lanes);
  }
  return curves;
}
