import { expect, test } from 'vitest';
import { parseText } from '../../core/recipe/kinds.ts';
import { SETTINGS } from '../../core/recipe/settings.ts';

test.each([
  ['scale', '2,54', 2.54],
  ['scale', '0,125', 0.125],
  ['scale', '1,2345', 1.2345],
  ['lightAltitude', '-12,5', -12.5],
  ['maxDistance', '2,5%', '2.5%'],
  ['maxDistance', '2,5', 2.5],
  ['primary', '1,200,300', [1, 200, 300]],
  ['primary', '0,5,1.5', [0, 5, 1.5]],
  ['orbit', '-30, 12.5', [-30, 12.5]],
  ['orbit', 'None', 'none'],
  ['orbit', '30', undefined],
  ['orbit', '30,', undefined],
  ['orbit', '30,91', undefined],
  ['rays', '1,000', undefined],
  ['scale', '1,000', undefined],
  ['maxDistance', '1,000%', undefined],
  ['scale', '1,000.5', undefined],
  ['scale', '1,2,3', undefined],
] as const)('%s typed as %s is %j', (name, text, value) => {
  expect(parseText(SETTINGS[name].kind, text)).toEqual(value);
});
