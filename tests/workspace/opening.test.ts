import { expect, test } from 'vitest';
import { withTuning } from '../../core/recipe/recipe.ts';
import { flatEffect } from '../effects/flat-effect.ts';
import { aseMap, squareAse } from '../support/ase.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf, machineWith, messagesOf } from './faulty.ts';

const PNG = solidPng(1, 2, 3);

test('a folder fills the missing maps when it holds no model, or is picked for that, and Save copies those in use', async () => {
  const ship = squareAse(aseMap('MAP_DIFFUSE', 'C:\\old\\hull.tga') + aseMap('MAP_OPACITY', 'holes.png'));
  const { folder, view } = machineWith({ 'ship.ase': ship });
  const { drop, send, stateWhen } = await view('ship.ase');
  await stateWhen(({ recent }) => recent.length > 0);
  await drop({ 'paint/other.png': PNG });
  await stateWhen((state) => messagesOf(state).includes('none of the missing maps is in this folder'));
  await drop({ 'paint/deep/HULL.png': PNG, 'paint/deep/HULL_s.png': PNG, 'paint/unused.png': PNG });
  await stateWhen(({ notice }) => notice === 'Found 1 of 2 missing maps');
  await drop({ 'more/holes.png': PNG, 'more/other.ase': squareAse() }, 'maps');
  const state = await stateWhen(({ notice }) => notice === 'Found 1 of 1 missing map');
  expect([state.model?.path, state.listing, state.diagnostics]).toEqual([`${folder}/ship.ase`, undefined, []]);

  await send({ type: 'save' });
  const copies = Object.keys(contentsOf(`${folder}/ship.ase.drydock`)).map((path) => path.replace(/^.*?\//, ''));
  expect(copies.sort()).toEqual(['more/holes.png', 'paint/deep/HULL.png', 'paint/deep/HULL_s.png']);
});

test('a technique, a choice or a parameter that the effect lacks is warned of', async () => {
  const { edit, stateWhen } = await machineWith({ 'a.agal': flatEffect(1) }).view('shape:cube --effect a.agal');
  await stateWhen(({ objects }) => objects?.at(0)?.effect);
  await edit((recipe) => withTuning(recipe, 0, { technique: 'glow', choices: { sheme: 'a' }, values: { fco: [1] } }));
  expect(messagesOf(await stateWhen(messagesOf))).toMatch(
    /^"fco" is set, .*Did you mean "fc0"\?\nthere is no technique "glow": .*\nthere is no choice "sheme"/,
  );
});

test('an effect is exported beside its file as the command does it, or as a download when it has no folder', async () => {
  const { folder, temporary, view, run } = machineWith({ 'a.agal': flatEffect(1) });
  const { url, drop, send, stateWhen } = await view('shape:cube --effect a.agal');
  await stateWhen(({ objects }) => objects?.at(0)?.effect);
  await Promise.all([send({ type: 'export-effect' }), run('effect export a.agal -o typed')]);
  await stateWhen(({ notice }) => notice === `Exported a.js and 2 shaders to ${folder}/export`);
  const typed = contentsOf(`${folder}/typed`);
  expect(contentsOf(`${folder}/export`)).toEqual(typed);

  await drop({ 'a.agal': flatEffect(1) });
  const { download } = await send({ type: 'export-effect' });
  const bytes = await (await fetch(`${url}blob/${download?.key}`)).arrayBuffer();
  expect({ [download!.name]: Buffer.from(bytes).toString('latin1') }).toEqual({ 'a.js': typed['a.js'] });
  expect(Object.keys(contentsOf(temporary))).toEqual([]);
});
