import { expect, test } from 'vitest';
import { LIMITS } from '../../core/limits.ts';
import { checkListLengths } from '../../core/lua/list-lengths.ts';

const check = (items: string) => () =>
  checkListLengths(`return { ${items.repeat(300)} }`.padEnd(2 * LIMITS.records.most), 'a.lua');

test.each(['"a\\"{", ', "'a\\'{', ", '"\\\\", "{", ', '[=[ ]] { ]=], ', '--[[ { ]] ', '-- {\n'])(
  'a brace in %j opens no table',
  (items) => expect(check(items)).not.toThrow(),
);

test('a real brace does', () => expect(check('"a", {')).toThrow(LIMITS.nesting.text));
