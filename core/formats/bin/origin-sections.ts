import { InputError } from '../../diagnostic.ts';
import { allFinite } from '../../geometry/finite.ts';
import { framesMovedBy } from '../../model/frame.ts';
import type { Model, Vec3 } from '../../model/model.ts';
import { record, type Section } from './layout.ts';
import { damaged, type Sections } from './sections.ts';

/** A far model as a reader that knows no origin takes it, and the sections that hold what that rounds away. */
export function writeOrigin(model: Model): { absolute: Model; sections: Section[] } {
  const { mesh, origin } = model;
  if (!origin) return { absolute: model, sections: [] };
  const positions = mesh.positions.map((value, at) => value + origin[at % 3]);
  if (!allFinite(positions)) throw new InputError('a vertex lies too far out to be stored');
  return {
    absolute: { ...model, ...framesMovedBy(origin, model), mesh: { ...mesh, positions } },
    sections: [
      ['ORIG', record([], [...origin, ...origin.map((value) => value - Math.fround(value))])],
      ['OPOS', [mesh.positions]],
      ['OPIV', [new Float32Array(framesOf(model).flatMap((frame) => frame.slice(9)))]],
    ],
  };
}

/** Takes a model that has just been read back to its origin, if it has one. */
export function viewOrigin(sections: Sections, model: Model): Model {
  const [origin] = sections.records('ORIG', 0, (_, parts) => [0, 1, 2].map((at) => parts[at] + parts[at + 3]) as Vec3);
  if (!origin) return model;
  const [positions, frames] = [sections.floats('OPOS').at(0), framesOf(model)];
  const pivots = sections.records('OPIV', 0, (_, pivot) => pivot);
  if (positions?.length !== model.mesh.positions.length || pivots.length !== frames.length)
    throw damaged('what counts from its origin does not fit the rest');
  frames.forEach((frame, at) => frame.splice(9, 3, ...pivots[at]));
  return { ...model, origin, mesh: { ...model.mesh, positions } };
}

function framesOf({ nodes, joints = [] }: Model): number[][] {
  return [...nodes.map(({ frame }) => frame), ...joints.map(({ inverseBind }) => inverseBind)];
}
