import { groupBy } from '../group-by.ts';
import { keyOfTarget, type MapChoice } from '../maps/map-choice.ts';
import type { Livery } from '../model/livery.ts';
import type { Region } from './region.ts';
import { DEFAULT_RECIPE, type Recipe, type RecipeObject } from './recipe.ts';

// A recipe is seen as a list of decisions, each under a key: one setting, one livery, one region, one value of one
// effect. An edit names only the decisions that it changes, so edits from two tabs, from the disk and from an undo all merge.

export interface Change {
  key: string;
  /** Without one, the decision is taken back. */
  value?: unknown;
  /** The decision that a new one follows, which keeps the liveries, the regions and the objects in order. */
  after?: string;
}

export type Patch = Change[];

/** A recipe whose lists are keyed by what tells their entries apart. */
interface KeyedRecipe extends Omit<Recipe, 'settings' | 'maps' | 'objects'> {
  settings: Omit<Recipe['settings'], 'liveries' | 'regions'> & { regions?: Record<string, Region> };
  liveries: Record<string, Livery>;
  maps: Record<string, MapChoice>;
  objects: Record<string, RecipeObject>;
}

/** Each member of these is one decision, whatever it holds. */
const HOLDERS_OF_WHOLES = ['liveries', 'regions', 'maps', 'values'];

export const isRegion = (key: string): boolean => key.startsWith('["settings","regions",');

export function diff(before: Recipe, after: Recipe): Patch {
  const [old, next] = [decisionsOf(before), decisionsOf(after)];
  for (const key of movedRegions(old, next)) old.set(key, undefined);
  const removed = [...old].filter(([key, value]) => value === undefined || !next.has(key)).map(([key]) => ({ key }));
  const changed = [...next].flatMap(([key, value], at, all) =>
    spelling(value) === spelling(old.get(key)) ? [] : { key, value, after: all[at - 1]?.[0] },
  );
  return [...removed, ...changed];
}

/** A later region goes over an earlier, so one that changes its place is taken back and made anew. */
function movedRegions(old: Map<string, unknown>, next: Map<string, unknown>): string[] {
  const places = new Map([...old.keys()].filter(isRegion).map((key, at) => [key, at]));
  let reached = -1;
  return [...next.keys()].filter((key) => {
    const at = places.get(key) ?? reached;
    reached = Math.max(reached, at);
    return at < reached;
  });
}

export function applyPatch(recipe: Recipe, patch: Patch): Recipe {
  if (patch.length === 0) return recipe;
  const decisions = [...decisionsOf(recipe)];
  for (const { key, value, after } of patch) {
    const takenBack = decisions.findIndex(([other, held]) => other === key && held === undefined);
    if (takenBack >= 0 && value !== undefined && isRegion(key)) decisions.splice(takenBack, 1);
    const [at, anchor] = [key, after].map((sought) => decisions.findIndex(([other]) => other === sought));
    if (at >= 0) decisions[at] = [key, value];
    else decisions.splice(anchor + 1 || decisions.length, 0, [key, value]);
  }
  const kept = decisions.filter(([, value]) => value !== undefined);
  const tree = treeOf(kept.map(([key, value]) => [JSON.parse(key) as string[], value])) as Partial<KeyedRecipe>;
  const { own = {}, ...others } = tree.objects ?? {};
  const narrowness = ({ material, occurrence }: MapChoice): number =>
    Number(material !== undefined) + Number(occurrence !== undefined);
  return {
    settings: {
      ...DEFAULT_RECIPE.settings,
      ...tree.settings,
      regions: Object.values(tree.settings?.regions ?? {}),
      liveries: Object.values(tree.liveries ?? {}),
    },
    maps: Object.values(tree.maps ?? {}).sort((a, b) => narrowness(a) - narrowness(b)),
    links: tree.links ?? {},
    // An edit may outlast the object that it was for.
    objects: [own, ...Object.values(others).filter(({ model }) => model !== undefined)],
    exports: tree.exports ?? {},
  };
}

function decisionsOf({
  settings: { liveries, ...settings },
  maps,
  objects: [own, ...others],
  links,
  exports,
}: Recipe): Map<string, unknown> {
  const decisions = new Map<string, unknown>();
  function visit(value: unknown, path: string[]): void {
    const isWhole = typeof value !== 'object' || Array.isArray(value) || HOLDERS_OF_WHOLES.includes(path.at(-2) ?? '');
    if (!isWhole) for (const [name, member] of Object.entries(value ?? {})) visit(member, [...path, name]);
    else if (value !== undefined) decisions.set(JSON.stringify(path), value);
  }
  const tree = {
    settings: { ...settings, regions: keyed(settings.regions, ({ from }) => from) },
    liveries: keyed(liveries, ({ name }) => name),
    maps: keyed(maps, keyOfTarget),
    objects: { own, ...keyed(others, ({ model = '' }) => model) },
    links,
    exports,
  };
  visit(tree, []);
  return decisions;
}

/** Namesakes are counted. That also keeps "2" from sorting as a number. */
function keyed<Entry>(list: Entry[], nameOf: (entry: Entry) => string): Record<string, Entry> {
  const counts = new Map<string, number>();
  const keyOf = (name: string): string => `${name} ${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)}`;
  return Object.fromEntries(list.map((entry) => [keyOf(nameOf(entry)), entry]));
}

function treeOf(decisions: [path: string[], value: unknown][], depth = 0): unknown {
  const [path, value] = decisions[0];
  if (path.length <= depth) return value;
  const branches = [...groupBy(decisions, ([steps]) => steps[depth])];
  return Object.fromEntries(branches.map(([name, branch]) => [name, treeOf(branch, depth + 1)]));
}

/** The same for equal values, whatever the order of their members. */
function spelling(value: unknown): string | undefined {
  return JSON.stringify(value, (_, part: unknown) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}
