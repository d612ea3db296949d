import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findDialect } from '../../core/effects/dialects.ts';
import { isOgreScript } from '../../core/effects/ogre/recognise.ts';
import { parseScript } from '../../core/effects/ogre/parse-script.ts';
import { evaluate, type Surroundings } from '../../core/effects/values.ts';
import { openEffects } from '../../pipeline/open/open-effect.ts';
import { memoryFiles, openInMemory, type Contents } from '../support/files.ts';

const FILE = '/game/media/scripts/a.material';
const PLAIN = 'float4 main(uniform float4 value) : COLOR { return value; }';
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const open = (script: string, others: Contents = {}, more = {}) =>
  openEffects({ file: FILE, files: memoryFiles({ [FILE]: script, ...others }), choices: {}, ...more });
const pass = (body: string) => `material M { technique { pass {\n${body}\n} } }`;
const program = (name: string, language: string, source: string, more = '') =>
  `fragment_program ${name} ${language} {\n source ${source}\n ${more} }\n`;
const messages = ({ diagnostics }) =>
  diagnostics.map(({ severity, line, message }) => `${severity} ${line}: ${message}`);

/** The object stands at x = 10. */
function valuesAt(effect, time = 0) {
  const scene = {
    time: [time],
    toLight: [0, 1, 0, 0],
    lightDirection: [0, -1, 0, 0],
    specularColour: [1, 1, 1, 1],
    cameraPosition: [1, 2, 3, 1],
    lightPosition: [0, 4, 0, 1],
    lightColour: [1, 0.5, 0.25, 1],
    ambientColour: [0.5, 0.5, 0.5, 1],
  };
  const matrices = { world: IDENTITY.with(12, 10), view: IDENTITY, projection: IDENTITY };
  return evaluate(effect, { matrices, scene } as Surroundings);
}

async function automatic(kind: string, state = '', shader = PLAIN) {
  const script =
    program('F', 'cg', 'f.cg') + pass(`${state}\n fragment_program_ref F { param_named_auto value ${kind} }`);
  return (await open(script, { '/game/media/programs/f.cg': shader })).effects[0];
}

const near = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 3));

describe('automatic parameters', () => {
  // At 12 s of a cycle of 10 s, the three arguments are 2, 0.2 and 1.2566.
  test.each([
    ['time', [12]],
    ['time 0.5', [6]],
    ['time_0_x 10', [2]],
    ['sintime_0_x 10', [0.9093]],
    ['costime_0_x 10', [-0.4161]],
    ['tantime_0_x 10', [-2.185]],
    ['time_0_x_packed 10', [2, 0.9093, -0.4161, -2.185]],
    ['time_0_1 10', [0.2]],
    ['sintime_0_1 10', [0.1987]],
    ['costime_0_1 10', [0.9801]],
    ['tantime_0_1 10', [0.2027]],
    ['time_0_1_packed 10', [0.2, 0.1987, 0.9801, 0.2027]],
    ['time_0_2pi 10', [1.2566]],
    ['sintime_0_2pi 10', [0.9511]],
    ['costime_0_2pi 10', [0.309]],
    ['tantime_0_2pi 10', [3.0777]],
    ['time_0_2pi_packed 10', [1.2566, 0.9511, 0.309, 3.0777]],
  ])('%s', async (kind, expected) => {
    const effect = await automatic(kind);
    const at = (time: number) => valuesAt(effect, time).get('value')?.slice(0, expected.length);
    expect(at(12)).toEqual(near(expected));
    if (kind.includes('_0_')) expect(at(2)).toEqual(near(expected));
    expect(at(0)).toEqual(kind.includes('packed') ? [0, 0, 1, 0] : [Number(kind.startsWith('cos'))]);
  });

  test.each([
    ['camera_position_object_space', '', [-9, 2, 3, 1]],
    ['light_position_object_space 0', '', [-10, 4, 0, 1]],
    ['light_diffuse_colour 1', '', [0, 0, 0, 1]],
    ['derived_light_diffuse_colour 0', 'diffuse 0.5 0.5 1 0.25', [0.5, 0.25, 0.25, 0.25]],
    ['derived_scene_colour', 'ambient 1 0 0\n emissive 0 0 1', [0.5, 0, 1, 1]],
    ['surface_shininess', 'specular 1 1 1 40', [40, 0, 0, 0]],
    ['fog_params', 'fog_override true linear 1 1 1 0.5 2 6', [0.5, 2, 6, 0.25]],
  ])('%s', async (kind, state, expected) => {
    expect(valuesAt(await automatic(kind, state)).get('value')).toEqual(near(expected));
  });

  test('matrices are for column vectors', async () => {
    const shader = 'float4 main(uniform float4x4 value) : COLOR { return value[0]; }';
    const matrix = async (kind: string) => valuesAt(await automatic(kind, '', shader)).get('value');
    expect(await matrix('world_matrix')).toEqual(near(IDENTITY.with(3, 10)));
    expect(await matrix('inverse_transpose_worldview_matrix')).toEqual(near(IDENTITY.with(12, -10)));
  });

  test('what a game would set gets a control', async () => {
    const { parameters } = await automatic('custom 3');
    expect(parameters.find(({ name }) => name === 'value')).toMatchObject({ control: { widget: 'vector' } });
  });
});

describe('scripts', () => {
  test('an heir overlays what it imports, and sets its variables and aliases', async () => {
    const { effects, diagnostics } = await open(
      `import * from "base.material"
       material M: Base { set $tint "1 0.5 0" \n set_texture_alias skin Red.PNG
         technique { pass main { scene_blend add } pass * { cull_hardware none } pass { depth_write off } } }`,
      {
        '/game/media/other/base.material': `abstract material Base { technique { pass main { diffuse $tint
          texture_unit { texture_alias skin } } } }`,
        '/game/media/textures/red.png': '',
      },
    );
    expect(diagnostics).toEqual([]);
    expect(effects[0].techniques[0].passes.map(({ state }) => state)).toMatchObject([
      { blend: { source: 'one', destination: 'one' }, cull: 'none', writesDepth: true },
      { cull: 'back', writesDepth: false },
    ]);
    expect(valuesAt(effects[0]).get('diffuse')).toEqual([1, 0.5, 0, 1]);
    expect(effects[0].parameters.find(({ kind }) => kind === 'texture')).toMatchObject({
      file: { found: '/game/media/textures/red.png' },
    });
  });

  const UNIFIED = `${program('C', 'cg', 'f.cg')}${program('G', 'glsl', 'f.glsl')}
    fragment_program U unified { delegate Absent delegate G delegate C }
    ${pass('fragment_program_ref U {}')}`;
  const GLSL = { '/game/f.glsl': 'void main() { gl_FragColor = vec4(1); }' };

  test('a unified program offers its languages, and says when it passes one over', async () => {
    const taken = async (cg: string, choices = {}) => {
      const opened = await open(UNIFIED, { ...GLSL, '/game/f.cg': cg }, { choices });
      return [opened.effects[0].choices[0].taken, ...messages(opened)];
    };
    expect(await taken(PLAIN)).toEqual(['cg']);
    expect(await taken(PLAIN, { language: 'glsl' })).toEqual(['glsl']);
    expect(await taken(PLAIN.replace('return value', 'return nothing'))).toEqual([
      'glsl',
      expect.stringMatching(/^warning 1: .*nothing.*"G" is used/),
    ]);
  });

  test('a technique that cannot run gives way to the next, and other schemes come last', async () => {
    const opened = await open(`material M { technique hdr { scheme HDR pass {} }
      technique fancy { pass { geometry_program_ref G {} } } technique plain { pass {} } }`);
    expect(opened.effects[0].techniques.map(({ name }) => name)).toEqual(['plain', 'hdr']);
    expect(messages(opened)).toEqual([expect.stringMatching(/^warning 2: geometry programs/)]);
  });

  test('only the material that is asked for is compiled', async () => {
    const script = `${pass('vertex_program_ref Absent {}')} material Good/One {}`;
    expect(await open(script, {}, { only: { name: 'Good/One' } })).toMatchObject({
      names: ['M', 'Good/One'],
      effects: [{ name: 'Good/One' }],
      diagnostics: [],
    });
  });

  test('a material with spaces in its name also answers to its first word', async () => {
    for (const name of ['Old paint', 'Old'])
      expect((await open('material Old paint {}', {}, { only: { name } })).effects).toMatchObject([{ name }]);
  });

  test('the stages keep their own values for one name', async () => {
    const script = `vertex_program V cg { source v.cg default_params { param_named value float4 1 2 3 4 } }
      ${program('F', 'cg', 'f.cg')}${pass('vertex_program_ref V {} fragment_program_ref F { param_named value float4 5 6 7 8 }')}`;
    const { effects } = await open(script, { '/game/v.cg': PLAIN.replace('COLOR', 'POSITION'), '/game/f.cg': PLAIN });
    expect([...valuesAt(effects[0]).values()]).toEqual([
      [1, 2, 3, 4],
      [5, 6, 7, 8],
    ]);
  });

  test.each([
    ['material M {\n technique {', 'error 2: this technique has no closing }'],
    ['material A : B {}\nmaterial B : A {}', 'error 1: "A" inherits from itself'],
    ['material A : Absent {}', 'error 1: no script defines the material "Absent" to inherit from'],
    [pass('scene_blend ad'), 'warning 2: scene_blend needs one of add,'],
    [pass('diffuse 1,0 1 1'), 'warning 2: diffuse needs 3 numbers, not "1,0"'],
    [pass('difuse 1 1 1'), 'warning 2: "difuse" means nothing in a pass'],
    [pass('texture_unit { texture absent.png }'), 'warning 2: the texture "absent.png" was not found'],
    [
      program('F', 'cg', 'notes.txt') + pass('fragment_program_ref F {}'),
      'error 2: "notes.txt" is not the text of a shader',
    ],
    [
      program('F', 'cg', '../../../far/f.cg') + pass('fragment_program_ref F {}'),
      'error 2: the shader "../../../far/f.cg" was not',
    ],
  ])('fault %# is named at its line', async (script, message) => {
    const opened = await open(script, { '/game/notes.txt': 'a password', '/far/f.cg': PLAIN });
    expect(messages(opened)[0]).toContain(message);
  });

  test('a script is known by its content, and a Lua material is not taken for one', async () => {
    expect(await findDialect('/a/pasted.txt', memoryFiles({ '/a/pasted.txt': `// mine\n${pass('')}` }))).toMatchObject({
      extensions: ['material', 'program'],
    });
    expect(isOgreScript(Buffer.from('return { effect = "a.effect" }'))).toBe(false);
  });

  test('a mesh finds a script of any name, and its textures, across the tree', async () => {
    const vertices = [0, 1, 2].map((at) => `<vertex><position x="${at % 2}" y="${at >> 1}" z="0"/></vertex>`).join('');
    const { model } = await openInMemory({
      '/game/models/a.mesh.xml': `<mesh><submeshes><submesh material="M" usesharedvertices="false">
        <faces><face v1="0" v2="1" v3="2"/></faces><geometry vertexcount="3"><vertexbuffer positions="true">${vertices}
        </vertexbuffer></geometry></submesh></submeshes></mesh>`,
      '/game/looks/all/everything.material': pass('texture_unit { texture hull.png }'),
      '/game/art/ships/hull.png': '',
    });
    expect(model.materials[0].maps.diffuse?.found).toBe('/game/art/ships/hull.png');
  });
});

describe('the parser', () => {
  const LINES = [
    'lighting off',
    'diffuse 1 0 0',
    'illumination_stage ambient',
    'set $a ambient',
    'texture_unit diffuse { wave_xform rotate sine 0 1 0 1 \n scale 2 2 }',
    'scene_blend one zero',
  ];
  const shapeOf = (text: string) =>
    JSON.stringify(parseScript({ file: '', text }), (key, value) => (key === 'place' ? undefined : value));

  test('line ends make no difference, and nor does losing them', () => {
    fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...LINES)),
        fc.constantFrom(' ', '\r\n', '\r', '\u00a0', ' // a {\n'),
        (lines, end) => {
          const text = pass(lines.join('\n'));
          expect(shapeOf(text.replaceAll('\n', end))).toBe(shapeOf(text));
        },
      ),
    );
  });
});
