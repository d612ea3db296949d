import { expect, test } from 'vitest';
import { formatPlace } from '../../core/diagnostic.ts';
import { preprocessToText } from '../../core/shaders/preprocess.ts';

function run(text, files = {}, defines = {}) {
  const include = (file) => (file in files ? { file, text: files[file] } : undefined);
  return preprocessToText({ file: 'main', text }, { include, defines });
}

const problems = (...given) => run(...given).diagnostics.map((each) => `${formatPlace(each)}: ${each.message}`);

test('includes, #pragma once, defines and the lines for the compiler', () => {
  const files = { 'a/b.h': '#pragma once\nonce N', 'c\\d.h': 'twice' };
  const text =
    '\ufeff#version 330 core\n#extension GL_X : enable\n#include <a/b.h>\n#define H "a/b.h"\n#include H\n#include "c\\d.h"\n__VERSION__';
  expect(run(text, files, { N: '3' }).text).toBe('#version 330 core\n#extension GL_X : enable\nonce 3\ntwice\n330\n');
});

test('faults are reported together, each at its place', () => {
  expect(
    problems('#include "gone"\n#include "a"\n#define f(x) x\nf(1, 2)\n#endif\n#if 1', { a: '\n  #error no  luck' }),
  ).toEqual([
    'main:1:10: cannot find the included file gone',
    'a:2:3: #error no luck',
    'main:5:2: this #endif has no #if',
    'main:4:1: the macro f takes 1 argument, not 2',
    'main:6:2: this #if has no #endif',
  ]);
});
