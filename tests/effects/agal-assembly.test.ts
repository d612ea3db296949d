import { createRequire } from 'node:module';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decode, encode } from '../../core/effects/agal/assembly/bytecode.ts';
import { disassemble } from '../../core/effects/agal/assembly/disassemble.ts';
import { OPCODES } from '../../core/effects/agal/assembly/opcodes.ts';
import { readPrograms } from '../../core/effects/agal/read-programs.ts';
import { listingOf, openAgal, passOf, PLACED } from '../support/agal.ts';
import '../support/seeded.ts';

Object.assign(globalThis, { window: globalThis });
const require = createRequire(import.meta.url);
const OpenFlAssembler = require('openfl/lib/openfl/utils/AGALMiniAssembler').default;

function openFlBytes(stage: string, version: number, text: string) {
  const assembler = new OpenFlAssembler();
  const code = assembler.assemble(stage, text, version);
  expect(assembler.error).toBe('');
  code.position = 0;
  return Array.from({ length: code.length }, () => code.readUnsignedByte());
}

const assemble = (text: string) => encode(readPrograms(new TextEncoder().encode(text), '/a.agal').shaders).bytes;

const FLAGS = [
  ...'2d cube 3d nearest linear anisotropic2x anisotropic4x anisotropic8x anisotropic16x mipnone nomip'.split(' '),
  ...'mipnearest miplinear clamp repeat wrap clamp_u_repeat_v repeat_u_clamp_v rgba dxt1 dxt5 video'.split(' '),
  ...'compressed compressedalpha centroid single ignoresampler 1.5 -2 0.3'.split(' '),
];

function programs(stage: string, version: number) {
  const isVertex = stage === 'vertex';
  const pick = (...words: string[]) => fc.constantFrom(...words);
  const joined = (...parts: fc.Arbitrary<string | number>[]) => fc.tuple(...parts).map((all) => all.join(''));
  const letters = fc
    .array(pick('x', 'y', 'z', 'w'), { maxLength: 4 })
    .map((all) => (all.length > 0 ? `.${all.join('')}` : ''));
  const numbered = (name: string, count: number) => joined(pick(name), fc.nat(count - 1));
  const temporary = numbered(isVertex ? 'vt' : 'ft', version > 1 ? 26 : 8);
  const varying = joined(pick('v', 'vi'), fc.nat(7));
  const indirect = joined(
    pick('vc['),
    pick('va1', 'vt2', 'vc3'),
    pick('.x', '.y', '.z', '.w'),
    fc.oneof(pick(''), numbered('+', 256)),
    pick(']'),
  );
  const inputs = isVertex ? [numbered('va', 8), numbered('vc', 128), indirect] : [numbered('fc', 28), varying];
  const source = joined(fc.oneof(temporary, ...inputs), letters);
  const destination = joined(
    fc.oneof(temporary, isVertex ? fc.oneof(varying, pick('op', 'vo')) : pick('oc', 'fo')),
    letters,
  );
  const sampler = joined(
    numbered('fs', 8),
    pick(' <', '<'),
    fc.shuffledSubarray(FLAGS, { maxLength: 5 }).map(String),
    pick('>'),
  );
  const opcodes = OPCODES.filter((opcode) => (opcode.version ?? 1) <= version && !(isVertex && opcode.isFragmentOnly));
  const line = fc.constantFrom(...opcodes).chain(({ name, hasDestination, sources }) => {
    const operands = [
      ...(hasDestination ? [destination] : []),
      ...[source, name === 'tex' ? sampler : source].slice(0, sources),
    ];
    return fc.tuple(pick(', ', ' ', ' ,\t'), ...operands).map(([gap, ...all]) => `${name} ${all.join(gap)}`);
  });
  return fc.array(line, { minLength: 1, maxLength: 12, size: 'max' }).map((lines) => lines.join('\n'));
}

describe.each(['vertex', 'fragment'].flatMap((stage) => [1, 2, 3].map((version) => [stage, version] as const)))(
  'random %s programs of version %i',
  (stage, version) => {
    test("give the bytes of OpenFL's assembler, and so does their disassembly", () => {
      fc.assert(
        fc.property(programs(stage, version), (text) => {
          const bytes = assemble(`// @${stage} ${version}\n${text}`);
          expect(bytes).toEqual(openFlBytes(stage, version, text));
          expect(assemble(disassemble(decode(Uint8Array.from(bytes), '/a')[0]).join('\n'))).toEqual(bytes);
        }),
      );
    });
  },
);

test.each([
  ['mov ft0, -v0', '3:10 warning: the assembler drops this "-", so nothing is negated: use neg'],
  ['mov ft0.rgb, v0', '3:5 warning: the assembler takes .rgb for the whole register'],
  ['mov ft0, v0 n', '3:13 warning: the assembler drops this "n"'],
  ['mov ft0, v0;', '3:12 warning: the assembler drops this ";"'],
  ['tex ft0, v0, fs0 <2d,lineal>', '3:22 warning: the assembler drops "lineal"'],
])('%s gives the same bytes as in OpenFL, with a warning', (line, problem) => {
  const { effect, problems } = openAgal(`${PLACED}\nmov v0, va1\n${line}\nmov oc, ft0`);
  expect(problems).toEqual([expect.stringContaining(problem)]);
  expect(effect.binary!.bytes.slice(7 + 2 * 24)).toEqual(openFlBytes('fragment', 1, `${line}\nmov oc, ft0`));
});

describe('validation', () => {
  test.each([
    ['', 'mov oc, ft0', '4:9', 3647],
    ['', 'mov ft0.xy, v0\nmov oc, ft0.xyz', '5:9', 3648],
    ['', 'add oc, fc0, fc1', '4:14', 3625],
    ['mov vt0, op', 'mov oc, v0', '3:10', 3646],
    ['mov vt0, v0', 'mov oc, v0', '3:10', 3644],
    ['', 'mov oc, v1', '4:9', 3632],
    ['mov v1.xy, va1', 'mov oc, v0', '3:5', 3633],
    ['', 'mov oc.xyz, v0', '4:5', 3701],
    ['', 'mov oc, v0\nmov oc, v0', '5:5', 3744],
    ['nrm vt0, va1', 'mov oc, v0', '3:5', 3628],
    ['', 'tex ft0, v0, fs0 <linear>\ntex oc, v0, fs0 <nearest>', '5:13', 3696],
    ['', 'tex oc, v0, fs0 <cube,repeat>', '4:13', 3662],
    ['', 'mov ft0, v0\nife v0.x, fc0.x\ntex ft0, ft0, fs0\neif\nmov oc, ft0', '6:10', 3741],
    ['', 'ife v0.x, fc0.x\nddx ft0, v0\neif\nmov oc, v0', '5:1', 3742],
    ['', 'ife v0.x, fc0.x\nmov oc, v0\neif', '5:5', 3751],
  ])('%s / %s', (vertex, fragment, place, number) => {
    const { effects, problems } = openAgal(`${PLACED}\nmov v0, va1\n${vertex}\n${fragment}`);
    expect(problems).toEqual([expect.stringMatching(`^/a.agal:${place} error: .*\\(error ${number}\\)$`)]);
    expect(effects).toEqual([]);
  });

  test('follows lanes, and not whole registers', () => {
    const text = `${PLACED}\nmov vt0.z, va1\nsat v0, vt0.z\nmov ft0.xy, v0\ntex ft1, ft0, fs0\nadd ft1.xy, ft1, ft0\nmov oc, ft1`;
    expect(openAgal(text).problems).toEqual([]);
  });

  test('reports several faults at a time', () => {
    expect(openAgal('mov op.xy, va0\nmov vc0, va0\nels\nmov oc, fc200').problems).toEqual([
      '/a.agal:2:5 error: a vertex program cannot write to vc0',
      '/a.agal:3:1 error: this els belongs to no if',
      '/a.agal:1:5 error: op.zw is never written, and all four lanes must be (error 3635)',
      '/a.agal:4:9 error: fc200 is out of range: AGAL 3 has 200 of these',
    ]);
    expect(openAgal(`${PLACED}, vc4\nmul ft0, v0, 0.5\nmov oc, FT0`).problems).toEqual([
      '/a.agal:1:1 error: m44 takes 3 operands, and has 4',
      '/a.agal:2:14 error: AGAL has no literal numbers: put it in a constant register',
      '/a.agal:3:9 error: there is no register called FT: registers are written in lower case',
    ]);
  });

  test('takes the lowest version that fits, unless one is stated', () => {
    const dialects = ['fc27', 'fc28', 'fc64'].map((name) => openAgal(`${PLACED}\nmov oc, ${name}`).effect.dialect);
    expect(dialects).toEqual(['AGAL 1', 'AGAL 2', 'AGAL 3']);
    expect(openAgal(`// @vertex 1\n${PLACED}\n// @fragment 2\nmov oc, fc0`).problems[0]).toContain('3757');
  });
});

describe('files', () => {
  const [vertex, fragment] = [`${PLACED}\nmov v0, va1`, 'tex oc, v0, fs0 <2d,linear,mipnone,repeat>'];
  const listing = `${vertex}\n${fragment}`.split('\n');
  const bytecode = (text: string) => Uint8Array.from(assemble(text));

  test.each([
    ['line numbers in front', listing.map((line, at) => `${at + 1}.\u00a0 ${line}`).join('\r\n')],
    ['prose around it', `add this to your class:\n\n1\n2\n3\n${listing.join('\r')}\nmov is all that it takes.`],
    ['the fragment program first', `\ufeff${fragment}\n${vertex}`],
    ["Away3D's markers", `part vertex 1\n${vertex}\nendpart\npart fragment 1\n${fragment}\nendpart`],
  ])('text with %s', (_, text) => {
    const { effect, problems } = openAgal(text);
    expect([listingOf(effect), problems]).toEqual([listing, []]);
  });

  test('bytecode shows its disassembly, to which the GLSL leads back', () => {
    const { effect } = openAgal({ '/a.agal': bytecode(listing.join('\n')) });
    const { text, origins } = passOf(effect).program.fragment;
    const origin = origins[text.split('\n').findIndex((line) => line.includes('texture('))];
    expect(effect.sources[0].text.split('\n')[origin!.line! - 1]).toBe(fragment);
    expect(effect.binary!.fields.map(({ length }) => length)).toEqual([7, 24, 24, 7, 24]);
  });

  test('one stage finds its partner beside it', () => {
    const { effect } = openAgal({
      '/Wave.FRAG.agal': bytecode(fragment),
      '/wave.vert.agal': vertex,
      '/x.vert.agal': PLACED,
    });
    expect(listingOf(effect)).toEqual(listing);
    expect(() => openAgal(vertex)).toThrow('a vertex program with no fragment program');
    expect(() => openAgal('Nothing here.')).toThrow('there is no AGAL');
  });
});
