import { listOf } from '../diagnostic.ts';
import { inherited } from '../model/inherited.ts';
import type { Model } from '../model/model.ts';
import { shownNodesOf } from '../model/parts.ts';
import type { HighModel } from './subject.ts';

const ROLES = {
  low: /^(.+)[-_. ](?:low(?:[-_ ]?(?:poly|res))?|lp)(?![a-z])(.*)$/is,
  high: /^(.+)[-_. ](?:high?(?:[-_ ]?(?:poly|res))?|hp)(?![a-z])(.*)$/is,
};
type Role = keyof typeof ROLES;

/** Goes with every group. */
const ANY = -1;

/** `Hull_high_bolts` is of the subject `hull`, and its rest is `_bolts`. Undefined for a name without the role. */
export function roleInName(name: string, role: Role): { subject: string; rest: string } | undefined {
  // Blender's OBJ has the mesh's name after the object's, which often repeats it.
  const match = ROLES[role].exec(name.toLowerCase());
  if (!match) return undefined;
  return roleInName(match[1], role) ?? { subject: match[1], rest: match[2] };
}

/** For each node, the subject of its own name, or else of the nearest group above it. Maya's namespaces do not count. */
function subjectsOf({ nodes }: Model, role: Role): (string | undefined)[] {
  return inherited(nodes, ({ name }) => roleInName(name.slice(name.lastIndexOf(':') + 1), role)?.subject);
}

/** Pairs `NAME_low` objects with `NAME_high` ones. An object with no partner goes with all. */
export function matchByName(low: Model, high: Model): Pick<HighModel, 'groups'> & { warnings: string[] } {
  const sides = Object.entries({ low, high }).map(([role, model]) => {
    const [subjects, shown] = [subjectsOf(model, role as Role), shownNodesOf(model)];
    return { model, subjects, shown, present: new Set(shown.flatMap((node) => subjects[node] ?? [])) };
  });
  const paired = [...sides[0].present].filter((subject) => sides[1].present.has(subject));
  const numbers = new Map<string | undefined, number>(paired.map((subject, at) => [subject, at]));
  const groups = sides.map(({ subjects }) => subjects.map((subject) => numbers.get(subject) ?? ANY));
  const [lowAlone, highAlone] = sides.map(({ model, shown }, side) =>
    shown.filter((node) => groups[side][node] === ANY).map((node) => model.nodes[node].name),
  );
  const isMeant = sides.every(({ present }) => present.size > 0) && sides[0].shown.length > 1;
  const warnings = [
    lowAlone.length > 0 &&
      `nothing in the high model is named after the ${listOf('object', lowAlone)}: all of it may give detail there`,
    highAlone.length > 0 &&
      `nothing in the low model is named after the high ${listOf('object', highAlone)}: any object may take that detail`,
  ].filter((message) => message !== false);
  return {
    groups: paired.length > 0 ? { low: groups[0], high: groups[1] } : undefined,
    warnings: isMeant ? warnings : [],
  };
}
