// Sorts a model's objects into those that may shade one another.

import { groupBy } from '../group-by.ts';
import { POSE_RANGES, type Track } from '../model/clip.ts';
import { inherited } from '../model/inherited.ts';
import type { Model, Part, SceneNode } from '../model/model.ts';
import { triangleCountOf } from '../model/parts.ts';
import type { Roles } from './roles.ts';

/** Parts that are always seen together, and in the same places. */
export interface Body {
  parts: Part[];
  /** Parts of another body that shade it too: what is around a lower level of detail. */
  context: Part[];
  /** Parts of the high model, which cast in its place. */
  detail?: Part[];
  /** Nothing moves it against the ground. */
  isGrounded: boolean;
}

const STILL = -1;
const RIG = -2;
/** Exporters key every node, and round what they write. */
const LEAST_MOVE = 1e-4;
const LOD = /^(.*?)(?:LOD|Lod|(?<![a-z])lod)[-_ ]?(\d+)/s;

/** The first is the one that stays where it is. */
export function bodiesOf(model: Model, parts: Part[], { chosen }: Roles): Body[] {
  const movers = moversOf(model, chosen);
  const lods = lodsOf(model.nodes);
  const hiders = inherited(model.nodes, ({ isHidden }, node) => (isHidden ? node : undefined));
  const levelOf = ({ node }: Part): number => (chosen[node] === 'castAndReceive' ? 0 : (lods[node]?.level ?? 0));
  // Lower levels are often hidden, and are shown in the same company as the first.
  const hiderOf = (part: Part): number | undefined =>
    chosen[part.node]?.startsWith('cast') || levelOf(part) > 0 ? undefined : hiders[part.node];

  const groups = [...groupBy(parts, (part) => `${movers[part.node]} ${hiderOf(part)}`).values()];
  const rankOf = ([part]: Part[]): number =>
    2 * Number(hiderOf(part) !== undefined) + Number(movers[part.node] !== STILL);
  groups.sort((a, b) => rankOf(a) - rankOf(b) || triangleCountOf(b) - triangleCountOf(a));
  return groups.flatMap((group, at) => {
    const isGrounded = at === 0 || movers[group[0].node] < 0;
    const levels = [...groupBy(group, levelOf)].sort(([a], [b]) => a - b).map(([, own]) => own);
    return levels.map((own) => {
      const families = new Set(own.flatMap(({ node }) => lods[node]?.family ?? []));
      const context =
        own === levels[0] ? [] : levels[0].filter(({ node }) => !lods[node] || !families.has(lods[node].family));
      return { parts: own, context, isGrounded };
    });
  });
}

function moves({ path, values, interpolation }: Track, { pose = [], frame }: SceneNode): boolean {
  if (path === 'weights') return false;
  const rest = pose.slice(...POSE_RANGES[path]);
  const least = LEAST_MOVE * (path === 'rotation' ? 1 : Math.hypot(...rest) || Math.hypot(...frame.slice(9)) / 100);
  const [first, step] = interpolation === 'cubic' ? [rest.length, 3 * rest.length] : [0, rest.length];
  const differs = (at: number, sign: number): boolean =>
    rest.some((value, lane) => Math.abs(sign * values[at + lane] - value) > least);
  for (let at = first; step > 0 && at < values.length; at += step) {
    if (differs(at, 1) && (path !== 'rotation' || differs(at, -1))) return true;
  }
  return false;
}

/** By node: the nearest one, from itself upwards, that a clip moves. A skeleton, its skins and what it holds are one. */
function moversOf({ nodes, clips = [], joints = [], parts, mesh }: Model, chosen: Roles['chosen']): number[] {
  const moved = new Set(
    clips.flatMap(({ tracks }) => tracks.filter((track) => moves(track, nodes[track.node])).map(({ node }) => node)),
  );
  const aboveJoints = new Set<number>();
  for (let { node } of joints)
    for (; node >= 0 && !aboveJoints.has(node); node = nodes[node].parent) aboveJoints.add(node);
  const isSkinned = ({ firstTriangle }: Part): boolean =>
    (mesh.skin?.weights[4 * mesh.indices[3 * firstTriangle]] ?? 0) > 0;
  const isRigMoved = [...moved].some((node) => aboveJoints.has(node));
  const rigged = new Set(isRigMoved ? [...joints, ...parts.filter(isSkinned)].map(({ node }) => node) : []);
  return inherited(nodes, (_, node) => {
    if (chosen[node] === 'castAndReceive') return undefined;
    if (rigged.has(node)) return RIG;
    if (moved.has(node)) return aboveJoints.has(node) ? RIG : node;
    return undefined;
  }).map((mover) => mover ?? STILL);
}

/** By node: the object of which it is a level of detail, and which, counting from 0. `Rock` is the first of `Rock_LOD1`. */
function lodsOf(nodes: SceneNode[]): ({ family: string; level: number } | undefined)[] {
  const stemOf = (name: string): string => name.replace(/[-_ .]+$/, '').toLowerCase();
  const marked = nodes.map(({ name }) => {
    const match = LOD.exec(name);
    return match ? { family: stemOf(match[1]), level: Number(match[2]) } : undefined;
  });
  const families = new Set(marked.flatMap((lod) => lod?.family ?? []));
  const lods = inherited(nodes, ({ name, isObject }, node) => {
    const family = stemOf(name.replace(/\.\d+$/, ''));
    return marked[node] ?? (isObject && family && families.has(family) ? { family, level: 0 } : undefined);
  });
  const firsts = new Map<string, number>();
  for (const lod of lods) if (lod) firsts.set(lod.family, Math.min(lod.level, firsts.get(lod.family) ?? Infinity));
  return lods.map((lod) => (lod && lod.level === firsts.get(lod.family) ? { ...lod, level: 0 } : lod));
}
