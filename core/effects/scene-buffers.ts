import { compileProgram } from '../shaders/compile.ts';
import type { Conventions } from '../shaders/conventions.ts';
import type { NameBinder } from './bind-by-name.ts';
import { OPAQUE, type Parameter, type Pass, type RenderTarget } from './effect.ts';
import { fixedVertex } from './fixed-function/vertex.ts';
import { NOISY_NAME } from './texture-files.ts';

/** What a game would have drawn for a pass over the screen to read, in the most usual encodings. */
const BUFFERS = [
  // A normal map over the screen is an image that distorts it.
  {
    name: 'the normals',
    readers: /normal(?!_?(map|tex))/i,
    colour: 'float4(0.5 * normalize(normal) + 0.5, 0.25)',
    empty: [0.5, 0.5, 1, 0],
  },
  { name: 'the depth', readers: /^(?!.*shadow).*depth/i, colour: 'clip.z / clip.w', empty: [1, 1, 1, 1] },
  { name: 'the positions', readers: /position/i, colour: 'float4(position, 1)', empty: [0, 0, 0, 0] },
];

/** The buffer that a sampler of these names expects. */
export function bufferFor(names: string, isDeferred = false): string | undefined {
  const plain = isDeferred && !NOISY_NAME.test(names) ? names.replace(/normal/gi, 'normal ') : names;
  return BUFFERS.find(({ readers }) => readers.test(plain))?.name;
}

/** Beside the scene's depth, even a "normal map" holds the scene's normals. */
export function readsGBuffer(samplers: string[]): boolean {
  const read = samplers.map((name) => bufferFor(name, true));
  return read.includes('the depth') && read.includes('the normals');
}

export function bufferTargets(parameters: Parameter[]): RenderTarget[] {
  const isRead = (name: string): boolean => parameters.some((each) => each.kind === 'texture' && each.target === name);
  return BUFFERS.filter(({ name }) => isRead(name)).map(({ name }) => ({ name, scale: 1, isFloat: true }));
}

export function targetsReadBy(passes: Pass[], parameters: Parameter[]): string[] {
  const read = new Set(passes.flatMap(({ program }) => program.uniforms.map(({ parameter }) => parameter)));
  return parameters.flatMap((each) => (each.kind === 'texture' && read.has(each.name) && each.target) || []);
}

/** The passes, after those that fill the buffers that they read. */
export function withBufferPasses(passes: Pass[], binder: NameBinder, conventions: Conventions): Pass[] {
  const targets = targetsReadBy(passes, binder.parameters);
  const filling = BUFFERS.filter(({ name }) => targets.includes(name)).flatMap(({ name, colour, empty }): Pass[] => {
    const vertex = fixedVertex({
      coordinates: [
        { from: 'world-normal' },
        { from: 'position' },
        { from: 'position', transform: { transform: 'projection' } },
      ],
    });
    const inputs = 'float3 normal : TEXCOORD0, float3 position : TEXCOORD1, float4 clip : TEXCOORD2';
    const source = { file: name, text: `float4 main(${inputs}) : COLOR { return ${colour}; }` };
    const { program } = compileProgram({
      vertex,
      fragment: { source, language: 'hlsl' },
      conventions,
      include: () => undefined,
    });
    const drawing = {
      name,
      state: OPAQUE,
      draws: 'model',
      target: name,
      clear: { colour: empty, depth: true },
    } as const;
    return program ? [{ ...drawing, program: binder.bind(program, vertex.parameters) }] : [];
  });
  return [...filling, ...passes];
}
