import { saturate } from '../../arithmetic.ts';
import { getOrInsert } from '../../memoize.ts';
import { spanOf, type Span } from '../../asset/sample-motion.ts';
import type { Warn } from '../../asset/asset.ts';
import type { Extras } from '../../model/details.ts';
import { readCurve, type Curve } from './curve.ts';
import { extrasOf } from './extras.ts';
import { blendLayer } from './layer-blend.ts';
import { targetsOf } from './morphs.ts';
import type { FbxObject } from './objects.ts';
import type { FbxRecord } from './record.ts';
import { MOTION, type Lookup } from './transform.ts';

type Lanes = (Curve | undefined)[];

/** By `TimeMode`. The other modes are sampled as usual. */
export const FRAME_RATES: Record<number, number | undefined> = { 3: 60, 4: 50, 5: 48, 10: 25, 11: 24 };

interface Clock {
  ticksASecond: number;
  frameRate?: number;
}

export function clockOf(top: FbxRecord, settings: FbxObject): Clock {
  // Since FBX 2019 a file may ask for a shorter tick count. 127 keeps the old one.
  const header = top.first('FBXHeaderExtension');
  const mayAsk = Number(header?.textOf('FBXHeaderVersion') || Infinity) >= 1004;
  const timeCode = (mayAsk && header?.first('OtherFlags')?.textOf('TCDefinition')) || '127';
  return {
    ticksASecond: timeCode === '127' ? 46_186_158_000 : 141_120_000,
    frameRate: FRAME_RATES[settings.number('TimeMode', 0)],
  };
}

/** What one layer says of one property: a curve for each of its numbers, and values for those that have none. */
interface Layered {
  layer: FbxObject;
  lanes: Lanes;
  still: FbxObject;
}

const LANES = ['d|X', 'd|Y', 'd|Z'];
/** The properties that reach a clip. */
const PLAYED = new Set([...MOTION, 'DeformPercent', 'Weight']);

/** The curves of one animation stack. */
export class Take {
  readonly name: string;
  readonly extras?: Extras;
  readonly span: Span;
  /** By object and property, from the lowest layer up. */
  private readonly curves = new Map<FbxObject, Map<string, Layered[]>>();
  private readonly base?: FbxObject;

  constructor(stack: FbxObject, { ticksASecond, frameRate }: Clock, warn: Warn) {
    [this.name, this.extras] = [stack.name, extrasOf(stack)];
    const [start, end] = ['LocalStart', 'LocalStop'].map((name) => stack.number(name, 0) / ticksASecond);
    this.span = { ...spanOf(start, end), frameRate };
    const layers = stack.linked('AnimationLayer');
    this.base = layers.at(0);
    for (const layer of layers.filter((each) => each.number('Mute', 0) === 0)) {
      for (const group of layer.linked('AnimationCurveNode')) {
        const { object, property } = group.owners.find((owner) => owner.property) ?? {};
        if (!object || !property) continue;
        const lanes = readLanes(group, property, this.span, ticksASecond, warn);
        if (!PLAYED.has(property) && lanes.some(varies)) warnOfUnplayed(object, property, warn);
        const properties = getOrInsert(this.curves, object, () => new Map<string, Layered[]>());
        const stacked = getOrInsert(properties, property, () => []);
        if (stacked.at(-1)?.layer !== layer) stacked.push({ layer, lanes, still: group });
      }
    }
  }

  curvesOf(objects: FbxObject[], names: string[]): Curve[] {
    const all = objects.flatMap((object) => names.flatMap((name) => this.curves.get(object)?.get(name) ?? []));
    return all.flatMap(({ layer, lanes }) => {
      const own = lanes.filter((curve) => curve !== undefined);
      if (layer === this.base) return own;
      const weights = (this.curves.get(layer)?.get('Weight') ?? []).flatMap((weight) => weight.lanes[0] ?? []);
      return [...own, ...weights].map((curve) => ({ ...curve, isCurved: true }));
    });
  }

  /** `time` counts from the start of the span. */
  at(time: number): Lookup {
    const now = this.span.start + time;
    return (object, name, usual) => {
      let values = object.numbers(name, usual);
      const stacked = this.curves.get(object)?.get(name);
      if (!stacked) return values;
      for (const { layer, lanes, still } of stacked) {
        // Where there are layers, the resting value is already a blend of them.
        const isAlone = layer === this.base && stacked.length === 1;
        const own = values.map(
          (value, at) => lanes[at]?.valueAt(now) ?? (isAlone ? value : still.number(LANES[at], value)),
        );
        values = layer === this.base ? own : blendLayer(layer, this.weightOf(layer, now), [object, name], values, own);
      }
      return values;
    };
  }

  private weightOf(layer: FbxObject, time: number): number {
    const percent = this.curves.get(layer)?.get('Weight')?.[0].lanes[0]?.valueAt(time) ?? layer.number('Weight', 100);
    return saturate(percent / 100);
  }
}

export function varies(curve: Curve | undefined): boolean {
  const first = curve?.valueAt(curve.times[0]);
  return curve?.times.some((time) => curve.valueAt(time) !== first) ?? false;
}

function warnOfUnplayed(object: FbxObject, property: string, warn: Warn): void {
  const type = object.record.name;
  // Maya also keys each blend shape as a property of its mesh.
  const isShape =
    type === 'Geometry' ||
    object
      .linked('Geometry')
      .flatMap(targetsOf)
      .some(({ channel }) => channel.name.endsWith(property));
  if (property === 'Visibility') warn('the animation of visibility is left out: what shows at any time always shows');
  else if (/Material|Texture/.test(type)) warn('the animation of materials is left out');
  else if (/Camera|Light/.test(object.subtype))
    warn('the animation of the lenses of cameras and of the strength of lights is left out');
  else if (!isShape) warn('the animation of custom and other properties is left out');
}

function readLanes(group: FbxObject, target: string, span: Span, ticksASecond: number, warn: Warn): Lanes {
  const lanes: Lanes = [];
  for (const { object, property = '' } of group.links) {
    const curve = readCurve(object.record, span, ticksASecond, warn);
    // Angles can go several times round between two keys.
    const isCurved = curve?.isCurved === true || target.endsWith('Rotation');
    lanes[Math.max(0, LANES.indexOf(property))] = curve && { ...curve, isCurved };
  }
  return lanes;
}
