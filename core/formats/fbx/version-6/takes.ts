import type { Warn } from '../../../asset/asset.ts';
import { targetsOf } from '../morphs.ts';
import type { FbxObject } from '../objects.ts';
import type { FbxRecord } from '../record.ts';
import { SCALE } from '../transform.ts';
import { upgradeKeys } from './keys.ts';
import { properties, type Make } from './make.ts';

/** A channel of a take, with what it drives. */
interface Driver {
  target: FbxObject;
  property: string;
  channel: FbxRecord;
}

const PROPERTY_OF_CHANNEL = new Map([
  ['T', 'Lcl Translation'],
  ['R', 'Lcl Rotation'],
  ['S', SCALE],
]);
const AXES = ['X', 'Y', 'Z'];

/** Makes a stack of each take that changes something. Blender writes one that does not for every still model. */
export function liftTakes(takes: FbxRecord[], models: FbxObject[], make: Make, warn: Warn): void {
  const byId = new Map(models.map((model) => [model.record.textAt(0), model]));
  for (const take of takes) {
    const [start = 0, stop = 0] = (take.first('LocalTime') ?? take.first('ReferenceTime'))?.values ?? [];
    const layer = make('AnimationLayer', '');
    let changesSomething = false;
    for (const { target, property, channel } of driversOf(take, byId, warn)) {
      const group = make('AnimationCurveNode', property);
      const resting = target.numbers(property, property === SCALE ? [1, 1, 1] : [0, 0, 0]);
      AXES.forEach((axis, lane) => {
        const source = channel.first('Channel') ? subchannel(channel, axis) : [channel].at(lane);
        if (!source) return;
        const written = source.first('Key')?.values ?? [];
        const held = [start, source.textOf('Default') || resting[lane], 'L'];
        const keys = upgradeKeys(written.length > 0 ? written : held, warn);
        if (!keys) return warn(`the ${property} of "${target.name}" is not animated: its keys are of no known form`);
        const curve = make('AnimationCurve', '', '', [...keys, ...source.children]);
        const changes = curve.record.listOf('KeyValueFloat').some((value) => !isNear(value, resting[lane]));
        changesSomething ||= changes;
        if (changes || written.length > 0) group.link(curve, `d|${axis}`);
      });
      target.link(group, property);
      layer.link(group);
    }
    if (changesSomething)
      make('AnimationStack', take.textAt(0), '', [properties({ LocalStart: start, LocalStop: stop })]).link(layer);
  }
}

const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-5 * Math.max(1, Math.abs(b));

const subchannel = (channel: FbxRecord, name: string): FbxRecord | undefined =>
  channel.all('Channel').find((each) => each.textAt(0) === name);

const hasKeys = (record: FbxRecord): boolean => Number(record.textOf('KeyCount')) > 1 || record.children.some(hasKeys);

function driversOf(take: FbxRecord, models: Map<string, FbxObject>, warn: Warn): Driver[] {
  return take.children.flatMap((entry) => {
    const model = models.get(entry.textAt(0));
    if (!model) {
      if (entry.name !== 'Model' && hasKeys(entry)) warn(`the animation of a ${entry.name.toLowerCase()} is left out`);
      return [];
    }
    const targets = model.linked('Geometry', 'Mesh').flatMap(targetsOf);
    const shapes = new Map(targets.map(({ channel }) => [channel.name, channel]));
    const channels = [...(subchannel(entry, 'Transform')?.all('Channel') ?? []), ...entry.all('Channel')];
    return channels.map((channel) => {
      const name = channel.textAt(0);
      const shape = shapes.get(name.replace(/ \(Shape\)$/, ''));
      if (shape) return { target: shape, property: 'DeformPercent', channel };
      return { target: model, property: PROPERTY_OF_CHANNEL.get(name) ?? name, channel };
    });
  });
}
