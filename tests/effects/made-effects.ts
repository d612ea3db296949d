import { vi } from 'vitest';
import { NameBinder } from '../../core/effects/bind-by-name.ts';
import { OPAQUE, type Effect, type Pass, type TextureParameter } from '../../core/effects/effect.ts';
import type { BoundStage } from '../../core/effects/fixed-function/stage-writer.ts';
import { compileProgram } from '../../core/shaders/compile.ts';
import { TaskPool } from '../../main/workspace/threads/task-pool.ts';
import { useDrawing, type Drawing } from '../support/drawing.ts';
import { tempFolder, type Contents } from '../support/files.ts';

export type MadePass = Partial<Omit<Pass, 'state'>> & {
  vertex?: BoundStage;
  fragment: BoundStage;
  state?: Partial<Pass['state']>;
};
type Extras = Drawing & Partial<Pick<Effect, 'targets'>> & { isPostProcess?: boolean; isLeftHanded?: boolean };

export const hlsl = (text: string, parameters?: BoundStage['parameters']): BoundStage => ({
  source: { file: 'a.hlsl', text },
  language: 'hlsl',
  parameters,
});

export const flat = (...colour: number[]) => hlsl(`float4 main() : COLOR { return float4(${colour.join()}); }`);

export function texture(name: string, more: Partial<TextureParameter> = {}): TextureParameter {
  return {
    kind: 'texture',
    name,
    slot: 'misc',
    wrap: ['repeat', 'repeat'],
    filter: 'nearest',
    hasMipmaps: false,
    ...more,
  };
}

export function filesOn(contents: Contents) {
  const folder = tempFolder(contents);
  return Object.keys(contents).map((asked) => ({ asked, found: `${folder}/${asked}` }));
}

/** One of `count` upright strips of the screen. It sends fixed colours, and the screen's UVs in two sets. */
export const strip = (at: number, count: number) =>
  hlsl(
    `float2 strip;
    void main(inout float4 p : POSITION, inout float2 uv : TEXCOORD0, out float2 second : TEXCOORD1,
        out float4 diffuse : COLOR0, out float4 specular : COLOR1) {
      p.x = (strip.x + uv.x) / strip.y * 2 - 1;
      second = uv; diffuse = float4(0.5, 0.2, 0.8, 0.25); specular = float4(0.1, 0.2, 0, 0);
    }`,
    { strip: { kind: 'numbers', name: `strip${at}`, size: 2, source: [at, count] } },
  );

/** Draws passes that no file describes, by answering for the dialect. One without a vertex stage fills the screen. */
export function useMadeEffects() {
  const draw = useDrawing();
  return async (model: string, made: MadePass[], extras: Extras = {}) => {
    const { targets = [], isPostProcess, isLeftHanded = true, ...drawing } = extras;
    const conventions = { hasVDown: true, hasZeroToOneDepth: isLeftHanded, isLeftHanded };
    const binder = new NameBinder();
    const passes = made.map(({ vertex, fragment, state, ...rest }, number): Pass => {
      const stages = { vertex: vertex ?? strip(0, 1), fragment };
      const { program, diagnostics } = compileProgram({ ...stages, conventions, include: () => undefined });
      if (!program) throw new Error(diagnostics[0].message);
      const bound = binder.bind(program, { ...stages.vertex.parameters, ...fragment.parameters });
      const draws = vertex ? 'model' : 'screen';
      return { name: `${number}`, program: bound, state: { ...OPAQUE, ...state }, draws, ...rest };
    });
    const techniques = [{ name: 'made', passes, isPostProcess }];
    const { parameters } = binder;
    const effect = {
      name: 'made',
      dialect: '',
      conventions,
      techniques,
      parameters,
      targets,
      choices: [],
      sources: [],
    };
    const spy = vi.spyOn(TaskPool.prototype, 'run').mockImplementation(function (this: TaskPool, name, ...rest) {
      if (name !== 'readEffect') return (RUN as typeof this.run).call(this, name, ...rest);
      return Promise.resolve({ value: { effect, names: [], diagnostics: [] }, dependencies: new Map() });
    });
    const files = { ...drawing.files, 'made.agal': '' };
    return draw(model, { ...drawing, files, effect: 'made.agal' }).finally(() => spy.mockRestore());
  };
}

const RUN: unknown = Reflect.get(TaskPool.prototype, 'run');
