import { expect, test } from 'vitest';
import { attributesOf, listingOf, openAgal, passOf, PLACED, sourcesOf } from '../support/agal.ts';

const inClass = (members: string) => `package demo { public class Demo extends Sprite {\n${members}\n} }`;
const open = (members: string) => openAgal({ '/Demo.as': inClass(members) });
const VERTEX = String.raw`private static const VERTEX:String = "${PLACED}\nmov v0, va1";`;

test.each([
  String.raw`const F:String = "mov ft1, v0\n" + // "mov oc, fc0"
     'mov oc, ft1';`,
  String.raw`const F:String = ["mov ft1, v0", /* ] */ "mov oc, ft1",].join("\n")`,
  String.raw`const F:String = "mov ft" + (N - 1) + ", v0\nmov oc, " + T; const N:int = 2, T:String = "ft1";`,
  String.raw`function f():String { var code:String = "mov ft1, v0\n"
     code += "mov oc, ft1"
     return code }`,
  String.raw`function f():void { var all:Vector.<String> = new <String>["mov ft1, v0"]; all.push("mov oc, ft1"); use(all.join("\n")); }`,
  String.raw`function f():void { use(move("ft1", "v0") + move("oc", "ft1")); }
     function move(a:String, b:String):String { return "mov " + a + ", " + b + "\n"; }`,
  String.raw`const F:String = StringUtil.format("mov ft{0}, v0\nmov X, ft{0}", 1).replace("X", "oc");`,
  `const F:String = <![CDATA[\n mov ft1, v0\n mov oc, ft1\n]]>;`,
])('puts together %s', (members) => {
  const { effects, problems } = open(`${VERTEX}\n${members}`);
  expect(effects.map(listingOf)).toEqual([[PLACED, 'mov v0, va1', 'mov ft1, v0', 'mov oc, ft1']]);
  expect([effects[0].name, problems]).toEqual(['Demo', []]);
});

test('gives an effect for each upload, and for both sides of a condition', () => {
  const { effects } = open(`${VERTEX} function build():void {
    vertex.assemble(Context3DProgramType.VERTEX, VERTEX);
    fragment.assemble("fragment", "mov oc, v0");
    plain.upload(vertex.agalcode, fragment.agalcode);
    if (isAdded) fragment.assemble("fragment", "add oc, v0, fc0"); else { fragment.assemble("fragment", "mul oc, v0, fc0"); }
    tinted.upload(vertex.agalcode, fragment.agalcode);
  }`);
  expect(effects.map((effect) => `${effect.name}: ${listingOf(effect)[2]}`)).toEqual([
    'plain: mov oc, v0',
    'tinted: add oc, v0, fc0',
    'tinted-2: mul oc, v0, fc0',
  ]);
});

test("binds from the host's calls", () => {
  const { effect } = open(String.raw`
    const V:String = "m44 vt0, va0, vc0\nm44 op, vt0, vc4\nmov v0, va1", F:String = "mul ft0, v0, fc2\nadd oc, ft0, fc3";
    private var data:Vector.<Number> = Vector.<Number>([1, 0.5, 0x10 / 64, 1, 0, 0, 0, 0]);
    function draw():void {
      data[5] = -0.5;
      context.setProgramConstantsFromMatrix(Context3DProgramType.VERTEX, 0, modelView, true);
      context.setProgramConstantsFromVector(Context3DProgramType.FRAGMENT, 2, data);
      context.setVertexBufferAt(1, mesh.normalsBuffer, 0, Context3DVertexBufferFormat.FLOAT_3);
      context.setBlendFactors(Context3DBlendFactor.SOURCE_ALPHA, Context3DBlendFactor.ONE_MINUS_SOURCE_COLOR);
      context.setCulling(Context3DTriangleFace.NONE);
    }`);
  expect(sourcesOf(effect)).toEqual({
    vc0: { transform: 'worldView' },
    vc4: { transform: 'projection' },
    fc2: [1, 0.5, 0.25, 1],
    fc3: [0, -0.5, 0, 0],
  });
  expect(attributesOf(effect).va1).toBe('normal');
  expect(passOf(effect).state).toMatchObject({
    cull: 'none',
    blend: { source: 'source-alpha', destination: 'one-minus-source-colour' },
  });
});

test('places a fault in the string that holds it', () => {
  expect(open(`${VERTEX}\nconst F:String = "mov ft0.x, v0\\n" +\r\n\t"\\tmov oc, ft0";`).problems).toEqual([
    '/Demo.as:4:13 error: ft0.yzw is read before it is written (error 3648)',
  ]);
  expect(open(`${VERTEX}\nconst F:String = "mov oc, " + cache.next();`).problems).toEqual([
    '/Demo.as:3:31 error: this operand is known only when the ActionScript runs',
  ]);
  expect(() => open('const F:String = "mul " + a + ", ft0";')).toThrow('only pieces of AGAL');
  expect(() => open('const F:String = "hello";')).toThrow('there is no AGAL');
});

test('supplies a stage that the file leaves to its base class, and says so', () => {
  const { effect, problems } = open('function f():String { return "tex oc, v2, fs0 <2d," + flags + ">"; }');
  expect(listingOf(effect).slice(0, 2)).toEqual([PLACED, 'mov v2, va1']);
  expect(problems).toEqual([expect.stringContaining('warning: this stands in for a vertex program')]);
});

test('runs no loop and no recursion', () => {
  const endless = 'function f():String { while (true) { f(); } return f() + "mov oc, v0"; }';
  expect(open(`${VERTEX} ${endless}`).effects).toHaveLength(1);
});

test('no-break spaces, as in code that was copied from a page, change nothing', () => {
  const text = `${VERTEX} var f:String = "mov oc, v0";`;
  expect(open(text.replaceAll(' ', '\u00a0')).problems).toEqual([]);
});
