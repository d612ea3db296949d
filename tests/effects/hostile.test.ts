import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { readEffect } from '../../main/workspace/threads/effect-task.ts';
import { drydock, REPOSITORY } from '../support/cli.ts';
import { tempFolder, writeFiles, type Contents } from '../support/files.ts';

const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('');

const pair = (text: string, more: Contents = {}) => ({
  'a.frag': text,
  'a.vert': 'void main() { gl_Position = vec4(0.0); }',
  ...more,
});
const fx = (states: string, globals = '') => ({ 'a.fx': `${globals} technique { pass { ${states} } }` });
const material = (pass: string, top = '') => `${top}\nmaterial M { technique { pass { ${pass}\n} } }`;
const withProgram = (source: string, language = 'glsl', more = '') =>
  material('fragment_program_ref F {}', `fragment_program F ${language} { source "${source}"\n${more} }`);
const actionScript = (body: string) => ({ 'a.as': `var f = "mov oc, fc0"; function run() { ${body} }` });

const MACRO_BOMB = `${lines(40, (at) => `#define M${at} M${at + 1} M${at + 1}`)}M0`;
const WHITE = 'void main() { gl_FragColor = vec4(1.0); }';

describe('the command refuses, in a small heap,', () => {
  const BOMBS: Record<string, [files: Contents, message: string]> = {
    'an include loop': [pair('#include "a.frag"'), '256 levels of includes'],
    'includes that double': [
      pair(
        '#include "0.glsl"',
        Object.fromEntries(
          [...Array(41).keys()].map((at) => [`${at}.glsl`, at < 40 ? `#include "${at + 1}.glsl"\n`.repeat(2) : '']),
        ),
      ),
      '16 MB of macro expansion',
    ],
    'macros that double, in each of many materials': [
      {
        'a.material': lines(500, (at) => `material ${at} : M {}`) + withProgram('f.glsl'),
        'f.glsl': MACRO_BOMB,
      },
      '500,000 tokens',
    ],
    'macros that double, in each of many passes': [
      {
        'a.effect': `return { passes = { ${lines(500, () => '{ vertex = "a.shader", fragment = "a.shader" },')} } }`,
        'a.shader': MACRO_BOMB,
      },
      '500,000 tokens',
    ],
    'macros that give nothing': [pair(`#define E(x) ${'x '.repeat(5e4)}\n${'E() '.repeat(5e4)}`), '500,000 tokens'],
    'a name that doubles': [
      pair(`#define C(a) a##a\n#define D(a) C(a)\n${'D('.repeat(40)}x${')'.repeat(40)}`),
      '16 MB',
    ],
    'a huge shader': [pair(';'.repeat(5e6)), '4 MB'],
    'deep blocks': [pair(`void main() ${'{'.repeat(1e5)}`), '256 levels of nesting'],
    'deep flags': [fx(`ColorWriteEnable = 1${' | 1'.repeat(5e4)};`), '256 levels of nesting'],
    'huge casts': [
      fx(
        'PixelShader = compile ps_2_0 f();',
        `struct A { float a[4000]; }; float4 f() : COLOR { ${'(A)0;'.repeat(1e4)} }`,
      ),
      '1 million terms',
    ],
    'default arguments that double, in each of many passes': [
      {
        'a.fx': `float f0() { return 1; } ${lines(40, (at) => `float f${at + 1}(float a = f${at}() + f${at}()) { return a; }`)}
          float4 f() : COLOR { return f40(); } technique { ${'pass { PixelShader = compile ps_2_0 f(); }'.repeat(60)} }`,
      },
      '1 million terms',
    ],
    'huge states': [fx(`MaterialDiffuse = { ${'a, '.repeat(1e4)} };`, 'float4 a[4000];'), '1 million terms'],
    'endless techniques': [{ 'a.fx': 'technique { pass {} }'.repeat(1e4) }, '1000 passes'],
    'assembly on a far line': [fx('PixelShader = asm { ps.1.1\n#line 999999999\nmov r0, c0 };'), '200,000 characters'],
    'an inheritance cycle': [{ 'a.material': 'material A : B {}\nmaterial B : A {}' }, 'inherits from itself'],
    'parents that double': [
      { 'a.material': `${lines(40, (at) => `material A${at} : A${at + 1} A${at + 1} {}`)}material A40 {}` },
      '20,000 statements',
    ],
    'a variable that is used too often': [
      { 'a.material': material(`set $a "${'1 '.repeat(1e5)}"\ndiffuse ${'$a '.repeat(1e5)}`) },
      '1 million words',
    ],
    'deep scripts': [{ 'a.material': material('a { '.repeat(1e4)) }, '256 levels of nesting'],
    'deep Lua': [{ 'a.effect': `return { vertex = "v", a = ${'{'.repeat(1e5)}${'}'.repeat(1e5)} }` }, '256 levels'],
    'deep ActionScript': [actionScript('('.repeat(1e4)), '256 levels of nesting'],
    'a string that doubles': [actionScript(`var s = "ab"; ${'s += s;'.repeat(60)}`), '500,000 characters'],
    'an array that is copied too often': [
      actionScript(`var a = []; a[9999] = 1; ${'g(a);'.repeat(1e5)}`),
      '2 million steps',
    ],
    'a flood of AGAL warnings': [{ 'a.agal': lines(1000, () => `mov ft0, ${'- '.repeat(900)} v0`) }, '1000 problems'],
    // Each of these took a regular expression minutes.
    'a run of open calls': [
      { 'a.frag': `float4 f() : COLOR { return 1; } ${'a a('.repeat(5e4)}`, 'a.vert': '' },
      'error',
    ],
    'a run of carriage returns': [{ 'a.fx': `${'\r'.repeat(4e5)}!` }, 'expected a type'],
    'a run of blank lines': [
      { 'a.material': withProgram('f.txt'), 'f.txt': '\n'.repeat(4e5) },
      'not the text of a shader',
    ],
  };

  // Five seconds are promised. The bound is wider for the sake of a busy machine.
  test.each(Object.entries(BOMBS))('%s', { timeout: 30_000 }, async (_, [files, message]) => {
    const env = { NODE_OPTIONS: '--max-old-space-size=512' };
    const { status, stderr } = await drydock(['check', Object.keys(files)[0]], tempFolder(files), env);
    expect(stderr).toContain(message);
    expect(stderr).toMatch(/^\w+\.\w+(:\d+)*: error: /);
    expect(status).toBe(1);
  });
});

describe('a private file is neither shown nor quoted', () => {
  const SECRET = { 'notes.txt': '!!important hunter2\npassword = hunter2 }\n', 'keys.h': '#define KEY "hunter2"\n' };

  test.each<[string, (folder: string) => Contents]>([
    ['in an include', () => pair('#include "notes.txt"\n#include "keys.h"\nKEY')],
    ['by its whole path', (folder) => fx('', `#include "${folder}/notes.txt"\n`)],
    ['in a #line', (folder) => pair(`#include "notes.txt"\n#line 1 "${folder}/notes.txt"\n#error here`)],
    ['behind a link that is named like a shader', () => pair('#include "link.glsl"')],
    ['behind a link that is named like a script', () => ({ 'a.material': 'material A : password {}' })],
    ['as the source of a program', () => ({ 'a.material': withProgram('notes.txt') })],
    ['as assembly', () => ({ 'a.material': withProgram('notes.txt', 'asm') })],
    ['in an import', () => ({ 'a.material': 'import * from "notes.txt"\nmaterial A : password {}' })],
    ['as a shader of a Lua effect', () => ({ 'a.effect': 'return { vertex = "notes.txt", fragment = "keys.h" }' })],
    ['as the effect of a Lua material', () => ({ 'a.mat': 'return { effect = "notes.txt" }' })],
  ])('%s', async (_, filesIn) => {
    const folder = tempFolder(SECRET);
    for (const link of ['link.glsl', 'link.material']) symlinkSync('notes.txt', `${folder}/${link}`);
    const files = filesIn(folder);
    writeFiles(folder, files);
    const reading = await readEffect({ file: `${folder}/${Object.keys(files)[0]}`, choices: {} }, new DiskFiles());
    expect(reading.diagnostics[0].severity).toBe('error');
    expect(JSON.stringify(reading)).not.toContain('hunter2');
  });
});

describe('names stay text in what is exported', () => {
  const NAME = "</script><b>'*/ ${`x`}\\\u2028boom()//";
  const FOLDER = 'a "b"\n#error boom';

  test.each<[string, Contents, string]>([
    [
      'an OGRE material',
      { 'a.material': `material "${NAME}" { technique "${NAME}" { pass "${NAME}" { texture_unit "${NAME}" {} } } }` },
      NAME,
    ],
    [
      'a Lua effect',
      {
        'a.effect': `return { name = [[${NAME}\n]], vertex = "v.shader", fragment = "f.shader" }`,
        'v.shader': pair('')['a.vert'],
        'f.shader': WHITE,
      },
      `${NAME}\n`,
    ],
    [
      'an .fx with assembly',
      fx(
        'Texture[0] = <t>; PixelShader = asm { ps.1.1\ntex t0\nmov r0, t0 };',
        'texture t < string File = "<b>*/.png"; >;',
      ),
      '<b>*/.png',
    ],
    ['AGAL', { 'a.agal': '// fc0 = </script>*/ boom\nm44 op, va0, vc0\nmov oc, fc0' }, 'fc0 </script>*/ boom'],
  ])('from %s', async (_, files, name) => {
    const top = tempFolder();
    writeFiles(`${top}/${FOLDER}`, files);
    symlinkSync(`${REPOSITORY}/node_modules`, `${top}/node_modules`);
    const run = await drydock(['effect', 'export', `${FOLDER}/${Object.keys(files)[0]}`, '-o', 'out'], top);
    expect(run.status).toBe(0);
    const [module, ...shaders] = readdirSync(`${top}/out`).toSorted((a, b) => a.length - b.length);
    for (const shader of shaders) expect(readFileSync(`${top}/out/${shader}`, 'utf8')).not.toMatch(/boom|script|\*\//);
    expect(readFileSync(`${top}/out/${module}`, 'utf8')).not.toMatch(/<\/script|<b>/);
    const { effect, createMaterials } = await import(`${top}/out/${module}`);
    expect(JSON.stringify(effect)).toContain(JSON.stringify(name));
    expect(createMaterials()).toHaveLength(1);
  });
});
