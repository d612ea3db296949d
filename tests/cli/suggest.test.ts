import { expect, test } from 'vitest';
import { CAMERAS, VIEWS } from '../../core/recipe/view-settings.ts';
import { closestName, didYouMean, noSuchName } from '../../core/suggest.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';

test.each([
  ['tpo', CAMERAS, 'top'],
  ['FRONT', CAMERAS, 'front'],
  ['optimised', VIEWS, 'optimized'],
  ['wire', VIEWS, 'wireframe'],
  ['colours', VIEWS, 'colors'],
  ['hull', ['Fleet/Hull', 'Fleet/Glass'], 'Fleet/Hull'],
  ['fleet', ['Fleet/Hull', 'Fleet/Glass'], undefined],
  ['banana', VIEWS, undefined],
  ['x', ['y', 'z'], undefined],
])('%s is taken for the right name, or for none', (typed, names, meant) => {
  expect(closestName(typed, names)).toBe(meant);
});

test('a message lists the names, up to a point, and suggests one', () => {
  expect(noSuchName('clip', 'wlak', 'model', ['walk', 'run'])).toBe(
    'there is no clip "wlak": the model has "walk", "run". Did you mean "walk"?',
  );
  expect(noSuchName('clip', 'walk', 'model', [])).toBe('there is no clip "walk": the model has none');
  expect(noSuchName('clip', 'walk', 'model', Array(20).fill('a'))).toMatch(/"a" and 8 more$/);
  expect(didYouMean('banana', VIEWS)).toBe('');
});

test.each([
  ['rendr ship.ase -o a.png', 'render'],
  ['export a.fx', 'effect export'],
  ['effect exprot a.fx', 'export'],
  ['convert ship.ase --ouput a.bin', '--output'],
  ['ship.ase --dirt-colour 1,2,3', '--dirt-color'],
  ['render ship.ase -o a.png --view normal', 'normals'],
  ['render ship.ase -o a.png --camera tpo', 'top'],
  ['render ship.ase -o a.png --tone-mapping acse', 'aces'],
  ['render ship.ase -o a.png --skybox spcae', 'space'],
  ['info ship.ase --map hull:difuse=a.png', 'diffuse'],
  ['effect assemble a.agal -o a.bytes --stage frag', 'fragment'],
])('"%s" is wrong usage, and suggests %s', async (line, meant) => {
  const { status, stdout, stderr } = await drydock(line.split(' '), tempFolder());
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(new RegExp(`Did you mean "?${meant}"?\\?`));
});

test('a folder that is named like a mistyped command is not taken for one', async () => {
  const { stderr } = await drydock(['rendr', '--port', 'x'], tempFolder({ 'rendr/a.txt': '' }));
  expect(stderr).toMatch(/^error: option '--port/);
});
