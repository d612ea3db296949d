import type { Part } from '../modelling/mesh.ts';
import { mirrored, withMirror } from '../modelling/shapes.ts';
import type { Face } from '../modelling/selection.ts';
import { bridge, hull, prong, sponson } from './fuselage.ts';
import { barrel, engineBell, radar, turret } from './machinery.ts';
import { fin, innerWing, nacelle, outerWing, winglet } from './wings.ts';

/** A part on each side. A parent name that ends in `_` is the part on the same side. */
function pair(name: string, parent: string, left: Face[]): Part[] {
  return Object.entries({ L: left, R: mirrored(left) }).map(([side, faces]) => ({
    name: `${name}_${side}`,
    parent: parent.endsWith('_') ? parent + side : parent,
    faces,
  }));
}

/** The whole ship, in metres, parents before their children. */
export function corvetteParts(): Part[] {
  return [
    { name: 'Hull', faces: withMirror([...hull(), ...prong()]) },
    { name: 'Bridge', parent: 'Hull', faces: [...withMirror(bridge()), ...radar([0, 5, -8.3])] },
    { name: 'Turret', parent: 'Hull', faces: turret([0, 1.9, 7.2]) },
    { name: 'Cannon', parent: 'Hull', faces: barrel([0, 0, 12], 0.36, 7.6, 12, 'throat') },
    ...pair('Engine', 'Hull', engineBell([1.62, 0.05, -16.5], 1.58)),
    ...pair('Fin', 'Hull', fin()),
    ...pair('Intake', 'Hull', sponson()),
    ...pair('Wing', 'Intake_', [...innerWing(), ...outerWing(), ...winglet()]),
    ...pair('Nacelle', 'Wing_', nacelle()),
  ];
}
