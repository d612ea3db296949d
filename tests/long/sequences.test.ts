import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { basename } from 'pathe';
import { expect, test } from 'vitest';
import { withRegion } from '../../core/paint/regions/region-edits.ts';
import { TEAMS, type Region } from '../../core/recipe/region.ts';
import type { WorkspaceState } from '../../core/protocol.ts';
import { tuningOf, withSettings, withTuning, type Recipe } from '../../core/recipe/recipe.ts';
import { aseMap, shadedSquareAse, sideBySide, spareTrianglesAse, tiled } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { flatEffect } from '../effects/flat-effect.ts';
import { connectTo, contentsOf, machineWith, messagesOf } from '../workspace/faulty.ts';

// An artist's day, played at random against the real program, and against a plain account of what was decided.

/** Each livery and each export is a decision of its own. */
type Decisions = Record<string, string | number | boolean | undefined>;

const MODELS = ['a', 'b'];
/** Each has its usual value first. */
const SHIPPING = {
  compress: [false, true],
  textures: ['auto', 'png', 'webp'],
  maxTextureSize: [16384, 8, 2],
  triangles: ['none', 9],
  lods: ['none', '80%'],
};
const shippingOf = (values: object): Decisions =>
  Object.fromEntries(Object.entries(values).filter(([name]) => name in SHIPPING));
const FIRST: Decisions = {
  ...Object.fromEntries(Object.entries(SHIPPING).map(([name, [usual]]) => [name, usual])),
  ao: false,
  to: 'bin',
  scale: 1,
  strength: 1,
  red: 1,
  dirt: 0,
  regions: '[]',
};
const REGIONS = ['1,2,3~60', 'object:*', 'material:*', 'material:gone'];
const livery = (name: string) => ({ name, primary: [1, 2, 3], secondary: [1, 2, 3], dirt: 0, dirtColor: [1, 2, 3] });
const under = (prefix: string, decisions: Decisions) =>
  Object.entries(decisions).flatMap(([key, value]) =>
    key.startsWith(prefix) && value ? [[key.slice(prefix.length), value]] : [],
  );
const differences = (from: Decisions, to: Decisions) =>
  Object.fromEntries(Object.keys({ ...from, ...to }).flatMap((key) => (from[key] === to[key] ? [] : [[key, to[key]]])));

class Account {
  saved = FIRST;
  edits: Decisions = {};
  done: [before: Decisions, after: Decisions][] = [];
  undone: typeof this.done = [];

  get shown() {
    return { ...this.saved, ...this.edits };
  }
  apply(change: Decisions) {
    this.edits = differences(this.saved, { ...this.shown, ...change });
  }
  edit(change: Decisions) {
    const before = this.shown;
    this.apply(change);
    if (Object.keys(differences(before, this.shown)).length > 0)
      [this.done, this.undone] = [[...this.done, [before, this.shown]], []];
  }
  step(from: typeof this.done, to: typeof this.done) {
    for (const [before, after] of from.splice(-1)) {
      this.apply(differences(after, before));
      to.push([after, before]);
    }
  }
}

function asFile(decisions: Decisions) {
  const { ao, to, scale, strength, red, dirt, regions } = decisions;
  const liveries = under('livery ', decisions).map(([name]) => livery(name as string));
  const settings = {
    ...shippingOf(decisions),
    ao,
    to,
    scale,
    strength,
    dirt,
    size: 16,
    rays: 16,
    liveries,
    regions: JSON.parse(regions as string) as Region[],
    tuning: [{ values: { colour: [red] } }],
  };
  const exports = Object.fromEntries(under('export ', decisions));
  return JSON.stringify({ version: 1, settings, exports, objects: [{ effect: 'flat.agal' }] });
}

function decisionsIn({ settings, objects, exports }: Recipe): Decisions {
  const { ao, to, scale, strength, dirt, liveries, regions } = settings;
  return {
    ...shippingOf(settings),
    ...Object.fromEntries(liveries.map(({ name }) => [`livery ${name}`, true])),
    ...Object.fromEntries(Object.entries(exports).map(([format, path]) => [`export ${format}`, basename(path)])),
    ao,
    to,
    scale,
    strength,
    dirt,
    regions: JSON.stringify(regions),
    red: (tuningOf(objects[0]).values!.colour as number[])[0],
  };
}

function withDecision(recipe: Recipe, decision: Decisions) {
  const [[key, value]] = Object.entries(decision);
  if (key === 'red') return withTuning(recipe, 0, { values: { colour: [value as number] } });
  if (key === 'regions') return withSettings(recipe, { regions: JSON.parse(value as string) as Region[] });
  const liveries = [...recipe.settings.liveries, livery(key.slice('livery '.length))];
  return withSettings(recipe, (key.startsWith('livery') ? { liveries } : decision) as never);
}

const sourceOf = (model: string, version: number) =>
  shadedSquareAse(aseMap('MAP_DIFFUSE', `${model}_d.png`), model === 'a' ? sideBySide : tiled).replaceAll(
    '-0.01',
    `-0.0${version}1`,
  ) + spareTrianglesAse();

async function play(steps: { step: (typeof STEPS)[number]; choice: number }[]) {
  const mine: Record<string, string | Uint8Array> = { 'flat.agal': flatEffect(1) };
  for (const model of MODELS)
    Object.assign(mine, { [`${model}.ase`]: sourceOf(model, 0), [`${model}_d.png`]: solidPng(1, 2, 3) });
  const recipes = Object.fromEntries(MODELS.map((model) => [`${model}.ase.drydock.json`, asFile(FIRST)]));
  const { folder, view } = machineWith({ ...mine, ...recipes });
  const accounts = { a: new Account(), b: new Account() } as Record<string, Account>;
  const pathOf = (model: string) => `${folder}/${model}.ase`;
  const write = (files: typeof mine) => (Object.assign(mine, files), writeFiles(folder, files));
  const inTheWay = new Set<string>();
  let [model, count] = ['a', 0];
  let window = await view('a.ase b.ase');
  let secondTab = await connectTo(window.url);
  /** What the second tab showed when the user last looked at it. */
  let glance: WorkspaceState | undefined;

  /** Each number is new, so that no edit can be taken for another. */
  const decide = (choice: number, kinds = 6): Decisions =>
    [
      { scale: 1 + ++count },
      { strength: 1 - count / 1000 },
      { red: count / 1000 },
      { [`livery ${count}`]: true },
      { to: accounts[model].shown.to === 'bin' ? 'glb' : 'bin' },
      { ao: !accounts[model].shown.ao },
    ][choice % kinds];

  async function show(next: string) {
    await window.send({ type: 'open', path: pathOf((model = next)) });
  }

  async function exportAndCompare() {
    const { shown } = accounts[model];
    const before = window.now().failures;
    await window.send({ type: 'export' });
    const state = window.now();
    if (state.failures > before)
      return expect(
        [...inTheWay].filter((name) => state.diagnostics.some(({ file }) => file === `${folder}/${name}`)),
        messagesOf(state),
      ).not.toEqual([]);
    const output = basename(state.recipe.exports[shown.to as 'bin']!);
    accounts[model].apply({ [`export ${shown.to}`]: output });

    // Another machine, which has the artist's files, the decisions and no cache.
    const twin = tempFolder({ ...mine, [`${model}.ase.drydock.json`]: asFile(shown) });
    expect(
      await drydock(['convert', `${model}.ase`, '-o', output], twin, { XDG_CACHE_HOME: tempFolder() }),
    ).toMatchObject({ status: 0 });
    const { [`${model}.ase.drydock.json`]: _, ...made } = contentsOf(twin);
    expect(contentsOf(folder)).toMatchObject(made);
    const { painted } = await window.stateWhen(({ painting }) => !painting);
    expect(painted !== undefined, 'the paint is on show').toBe(shown.regions !== '[]');
    if (state.settings.view === 'optimized') {
      const isNamed = (name: string) => shown.to === 'bin' && made[output].includes(name);
      const ships = (name: string) => !(name in mine) || name === output || isNamed(name);
      const bytes = Object.keys(made).flatMap((name) => (ships(name) ? made[name].length : []));
      await window.stateWhen(({ optimized }) => optimized?.diskBytes.exported === bytes.reduce((a, b) => a + b));
    }
    await window.stateWhen(({ targets }) =>
      targets?.some(({ path, status }) => basename(path) === output && status === 'current'),
    );
  }

  const actions: Record<(typeof STEPS)[number], (choice: number, account: Account) => unknown> = {
    async edit(choice, account) {
      const decision = decide(choice);
      await window.edit((recipe) => withDecision(recipe, decision));
      account.edit(decision);
    },
    async 'change how it ships'(choice, account) {
      const [name, values] = Object.entries<unknown[]>(SHIPPING)[choice % 5];
      const decision = { [name]: values[(values.indexOf(account.shown[name]) + 1) % values.length] } as Decisions;
      await window.edit((recipe) => withDecision(recipe, decision));
      account.edit(decision);
    },
    // Nothing waits for its export.
    'turn the Optimized view on or off': () =>
      window.send({ type: 'view', settings: { view: window.now().settings.view === 'final' ? 'optimized' : 'final' } }),
    // Nothing waits for the paint.
    async 'click a region'(choice, account) {
      const before = JSON.parse(account.shown.regions as string) as Region[];
      const region = { team: TEAMS[choice % 3], from: REGIONS[(choice >> 1) % REGIONS.length] };
      const decision = { regions: JSON.stringify(choice === 23 ? before.slice(1) : withRegion(before, region)) };
      await window.edit((recipe) => withDecision(recipe, decision));
      account.edit(decision);
    },
    async 'edit in the second tab'(choice) {
      const [decision, seen] = [decide(choice, 4), glance ?? secondTab.now()];
      await secondTab.edit((recipe) => withDecision(recipe, decision), seen);
      accounts[basename(seen.model!.path, '.ase')].edit(decision);
      glance = secondTab.now();
    },
    undo: (_, account) => (account.step(account.done, account.undone), window.send({ type: 'undo' })),
    redo: (_, account) => (account.step(account.undone, account.done), window.send({ type: 'redo' })),
    // Nothing waits for the bake.
    bake: (_, account) => (account.edit({ ao: true }), window.send({ type: 'bake' })),
    async save(choice, account) {
      await window.send({ type: choice % 2 ? 'save' : 'save-all' });
      for (const each of choice % 2 ? [account] : Object.values(accounts)) [each.saved, each.edits] = [each.shown, {}];
    },
    async revert(_, account) {
      await window.send({ type: 'revert' });
      account.edit(differences(account.shown, account.saved));
    },
    'change a source'(choice) {
      const changed = MODELS[choice % 2];
      write(
        choice % 4 < 2
          ? { [`${changed}.ase`]: sourceOf(changed, ++count) }
          : { [`${changed}_d.png`]: solidPng(++count, 0, 0) },
      );
    },
    'change the saved recipe'(choice) {
      const account = accounts[MODELS[choice % 2]];
      // No edit hides the dirt, so it shows when the change has been noticed.
      account.saved = { ...account.saved, ...decide(choice >> 1, 4), dirt: count / 1000 };
      writeFiles(folder, { [`${MODELS[choice % 2]}.ase.drydock.json`]: asFile(account.saved) });
    },
    "put someone's file in the way"(choice) {
      const name = `${model}.${['bin', 'glb', 'ao.png'][choice % 3]}`;
      write({ [name]: solidPng(++count, 9, 9) });
      inTheWay.add(name);
    },
    'look at the other model': () => show(model === 'a' ? 'b' : 'a'),
    async restart(choice) {
      await window.stop(choice % 2 ? 'SIGKILL' : 'SIGTERM');
      window = await view('a.ase b.ase');
      [secondTab, glance, model] = [await connectTo(window.url), undefined, 'a'];
      for (const account of Object.values(accounts)) [account.done, account.undone] = [[], []];
    },
    export: exportAndCompare,
  };

  async function checkNothingIsLost() {
    for (const { states } of [window, secondTab]) {
      const seen = () =>
        states.slice(-1).map((state) => [state.model?.path, state.model && decisionsIn(state.recipe)])[0];
      await expect.poll(seen, { interval: 5 }).toEqual([pathOf(model), accounts[model].shown]);
    }
    const edited = MODELS.filter((each) => Object.keys(accounts[each].edits).length > 0);
    expect(window.now().unsaved).toEqual(edited.map(pathOf));
    for (const [name, content] of Object.entries(mine))
      expect(readFileSync(`${folder}/${name}`).equals(Buffer.from(content)), name).toBe(true);
  }

  await checkNothingIsLost();
  for (const { step, choice } of steps) {
    await actions[step](choice, accounts[model]);
    await checkNothingIsLost();
  }
  for (const each of MODELS) {
    await show(each);
    await checkNothingIsLost();
    await exportAndCompare();
  }

  // What is saved is all that a build needs.
  await window.send({ type: 'save-all' });
  await window.pick('export-folder', `${folder}/../window`);
  const build = await drydock('convert a.ase b.ase -o ../build'.split(' '), folder, { XDG_CACHE_HOME: tempFolder() });
  expect(build.stderr).toContain('2 converted');
  expect(contentsOf(`${folder}/../window`)).toEqual(contentsOf(`${folder}/../build`));
  await window.stop();
}

const STEPS = [
  'edit',
  'edit in the second tab',
  'click a region',
  'change how it ships',
  'turn the Optimized view on or off',
  'undo',
  'redo',
  'bake',
  'save',
  'revert',
  'change a source',
  'change the saved recipe',
  "put someone's file in the way",
  'look at the other model',
  'restart',
  'export',
] as const;

test('no sequence loses an edit or a file, and the window exports what `convert` does', { timeout: 600_000 }, () => {
  const step = fc.constantFrom(...STEPS, 'edit', 'edit', 'click a region', 'change how it ships', 'undo', 'export');
  const days = fc.noBias(fc.array(fc.record({ step, choice: fc.nat(23) }), { minLength: 30, maxLength: 30 }));
  return fc.assert(fc.asyncProperty(days, play), { numRuns: Number(process.env.RUNS ?? 4), endOnFailure: true });
});
