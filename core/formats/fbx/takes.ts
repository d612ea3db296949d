import { getOrInsert } from '../../memoize.ts';
import { spanOf, type Span } from '../../asset/sample-motion.ts';
import type { Warn } from '../../asset/asset.ts';
import { readCurve, type Curve } from './curve.ts';
import type { FbxObject } from './objects.ts';
import type { FbxRecord } from './record.ts';
import type { Lookup } from './transform.ts';

type Lanes = (Curve | undefined)[];

/** By `TimeMode`. The other modes are sampled as usual. */
export const FRAME_RATES: Record<number, number | undefined> = { 3: 60, 4: 50, 5: 48, 10: 25, 11: 24 };

interface Clock {
  ticksASecond: number;
  frameRate?: number;
}

export function clockOf(top: FbxRecord, settings: FbxObject): Clock {
  // Since FBX 2019 a file may ask for a shorter tick count. 127 keeps the old one.
  const timeCode = top.first('FBXHeaderExtension')?.first('OtherFlags')?.textOf('TCDefinition') || '127';
  return {
    ticksASecond: timeCode === '127' ? 46_186_158_000 : 141_120_000,
    frameRate: FRAME_RATES[settings.number('TimeMode', 0)],
  };
}

/** The curves of one animation stack. */
export class Take {
  readonly name: string;
  readonly span: Span;
  /** By object and property: a curve for each of the property's numbers. */
  private readonly curves = new Map<FbxObject, Map<string, Lanes>>();

  constructor(stack: FbxObject, { ticksASecond, frameRate }: Clock, warn: Warn) {
    this.name = stack.name;
    const [start, end] = ['LocalStart', 'LocalStop'].map((name) => stack.number(name, 0) / ticksASecond);
    this.span = { ...spanOf(start, end), frameRate };
    for (const group of stack.linked('AnimationLayer').flatMap((layer) => layer.linked('AnimationCurveNode'))) {
      const target = group.owners.find(({ property }) => property);
      if (!target?.property) continue;
      const lanes = readLanes(group, target.property, this.span, ticksASecond);
      if (target.property === 'Visibility' && lanes[0]?.times.some((time) => lanes[0]?.valueAt(time) === 0))
        warn('the animation of visibility is left out: every object always shows');
      if (!lanes.some(Boolean)) continue;
      const properties = getOrInsert(this.curves, target.object, () => new Map<string, Lanes>());
      if (properties.has(target.property)) warn(`the layers of "${this.name}" are not blended: the first is played`);
      else properties.set(target.property, lanes);
    }
  }

  curvesOf(objects: FbxObject[], names: string[]): Curve[] {
    return objects
      .flatMap((object) => names.flatMap((name) => this.curves.get(object)?.get(name) ?? []))
      .filter((curve) => curve !== undefined);
  }

  /** `time` counts from the start of the span. */
  at(time: number): Lookup {
    return (object, name, usual) => {
      const lanes = this.curves.get(object)?.get(name);
      const resting = object.numbers(name, usual);
      return resting.map((value, lane) => lanes?.[lane]?.valueAt(this.span.start + time) ?? value);
    };
  }
}

function readLanes(group: FbxObject, target: string, span: Span, ticksASecond: number): Lanes {
  const lanes: Lanes = [];
  for (const { object, property = '' } of group.links) {
    const curve = readCurve(object.record, span, ticksASecond);
    // Angles can go several times round between two keys.
    const isCurved = curve?.isCurved === true || target.endsWith('Rotation');
    lanes[Math.max(0, ['d|X', 'd|Y', 'd|Z'].indexOf(property))] = curve && { ...curve, isCurved };
  }
  return lanes;
}
