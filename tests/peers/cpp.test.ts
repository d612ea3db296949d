import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { preprocessToText } from '../../core/shaders/preprocess.ts';

const run = (text) => preprocessToText({ file: 'main', text }, { include: () => undefined, defines: {} });
const words = (text) => text.match(/"(?:[^"\\]|\\.)*"|\w+|\+\+|--|\S/g) ?? [];
const byCpp = (input) => execFileSync('cpp', ['-P', '-undef', '-w'], { input, encoding: 'utf8' });

test.each([
  [
    'rescanning',
    '#define a(x) b(x) a(x)\n#define b(x) [x] c\n#define c a\n#define id(x) x\na(1)(2) id(id)(3) id(c)(4) id(a(a(5)))',
  ],
  ['a call that ends outside its macro', '#define f(a) a*g\n#define g(a) f(a)\n#define open f(\nf(2)(9) open 3)'],
  [
    'pasting',
    '#define cat(a, b) a##b\n#define three(a, b, c) a ## b ## c\n#define xy 5\n#define x no\ncat(x, y) cat(, y) cat(x,) cat(,) three(1,,3) three(,,) three(,2,) cat(+, +) cat(a b, c d)',
  ],
  ['stringising', '#define s(x) #x\n#define t(x) s(x)\n#define n 4\ns( a  +\n b ) s("q\\n") t(n) s() s(n) t(__LINE__)'],
  [
    'variadics',
    '#define v(a, ...) f(a, __VA_ARGS__) #__VA_ARGS__\n#define g(a, ...) f(a, ## __VA_ARGS__)\n#define n(rest...) [rest]\nv(1, 2, (3, 4)) v(1) g(1) g(1, 2) n(1, 2) n()',
  ],
  [
    'continuations, CRLF and comments',
    '#  define A(x) \\\r\n  x /* one\r\n two */ + \\\r\n 1 // end \\\r\n still\r\n#\r\n/**/ # define E\r\nA(E) sp\\\r\nlit',
  ],
  ['tokens that must not fuse', '#define m -\n#define e\n-m +e+ a e b'],
  [
    'branches',
    "#define A 2\n#if A == 1\na\n#elif defined A && !defined(B)\nb\n#if 0\n#bad don't\n#else\nc\n#endif\n#elif 1 / 0\nd\n#else\ne\n#endif\n#undef A\n#ifndef A\nf\n#endif",
  ],
  ['arguments across a branch', '#define f(a, b) b a\nf(1,\n#if 0\n2\n#else\n3\n#endif\n)'],
  ['#line', '#line 40 "other.h"\n__LINE__ __FILE__\n#line 7\n\n__LINE__'],
])('%s as cpp has it', (_, text) => {
  expect(run(text).diagnostics).toEqual([]);
  expect(words(run(text).text)).toEqual(words(byCpp(text)));
});

test('random conditions come out as in cpp', () => {
  const operators = '+ - * & | ^ < > <= >= == != && ||'.split(' ');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('0', '1', '7', '010', '0x1F', '3u', 'nothing', "'a'", 'defined X'),
      fc.tuple(tie('value'), fc.constantFrom(...operators), tie('value')).map((parts) => parts.join(' ')),
      fc
        .tuple(fc.constantFrom('-', '~', '!'), tie('value'), fc.constantFrom('', '/ 2', '% 3', '<< 2', '>> 1'))
        .map(([a, b, c]) => `(${a}(${String(b)}) ${c})`),
      fc.tuple(tie('value'), tie('value'), tie('value')).map(([a, b, c]) => ['(', a, '?', b, ':', c, ')'].join(' ')),
    ),
  }));
  const text = fc
    .sample(value, 400)
    .map((condition, at) => `#if (${condition}) > 1\nyes${at}\n#endif\n`)
    .join('');
  expect(words(run(text).text)).toEqual(words(byCpp(text)));
});

test('random macros expand as in cpp', () => {
  const sequence = fc
    .array(fc.constantFrom('A', 'B', 'F', 'G', 'x', 'F(x)', 'G(A)', 'F(G(B))', '(x)', '+', '1'), { maxLength: 4 })
    .map((parts) => parts.join(' '));
  const heads = ['A', 'B', 'F(x)', 'G(x)'];
  const text = fc
    .sample(fc.array(sequence, { minLength: 5, maxLength: 5 }), 200)
    .map(
      (bodies) =>
        `${heads.map((head, at) => `#undef ${head[0]}\n#define ${head} ${bodies[at]}\n`).join('')}${bodies[4]};\n`,
    )
    .join('');
  expect(words(run(text).text)).toEqual(words(byCpp(text)));
});
