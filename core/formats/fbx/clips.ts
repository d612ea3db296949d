import type { Clip } from '../../model/clip.ts';
import { sampleMotion, sampleTimes, sampleWeights } from '../../asset/sample-motion.ts';
import type { Curve } from './curve.ts';
import type { Mover } from './hierarchy.ts';
import { weightOf, type Target } from './morphs.ts';
import { varies, type Take } from './takes.ts';
import { MOTION, SCALE } from './transform.ts';

const asCurved = (curve: Curve): Curve => ({ ...curve, isCurved: true });
const asCurvedIfItMoves = (curve: Curve): Curve => (varies(curve) ? asCurved(curve) : curve);

/** `morphs` has the morph targets of each node. */
export function readClip(take: Take, movers: Mover[], morphs: Map<number, Target[]>): Clip {
  const moves = movers.flatMap(({ node, models, scaleSources, poseAt }) => {
    // A pose is divided by the scales above it, which bends their straight lines.
    const curves = [...take.curvesOf(models, MOTION), ...take.curvesOf(scaleSources, [SCALE]).map(asCurvedIfItMoves)];
    return curves.length > 0 ? sampleMotion(node, sampleTimes(curves, take.span), (time) => poseAt(take.at(time))) : [];
  });
  const weights = [...morphs].flatMap(([node, targets]) => {
    const curves = targets.flatMap(({ channel, stops }) => {
      const own = take.curvesOf([channel], ['DeformPercent']);
      return stops.length > 2 ? own.map(asCurved) : own;
    });
    const weightsAt = (time: number): number[] => targets.map((target) => weightOf(target, take.at(time)));
    return curves.length > 0 ? [sampleWeights(node, sampleTimes(curves, take.span), weightsAt)] : [];
  });
  return { name: take.name, tracks: [...moves, ...weights], extras: take.extras };
}
