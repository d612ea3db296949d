import { getOrInsert } from '../../memoize.ts';
import type { Slot } from '../../model/material.ts';
import type { VariableSyntax } from '../../shaders/syntax/tree.ts';
import { slotNamed } from '../binding/value-names.ts';
import type { ContentTrees } from '../content-trees.ts';
import type { RenderTarget, TextureFile, TextureParameter } from '../effect.ts';
import { bufferFor } from '../scene-buffers.ts';
import { NOISY_NAME } from '../texture-files.ts';
import { annotationOf, noteOf, type Globals } from './globals.ts';
import { bareWord, colourOf, type PassStates } from './pass-states.ts';
import type { Reading } from './reading.ts';

/** The render target that a post-process effect with no script reads. */
export const SCENE = 'the scene';

/** A `deferred` pass over the screen also reads the scene's normals. A `light` reads the buffers, and not the picture. */
export type SceneUse = 'picture' | 'deferred' | 'light';

const WRAPS = new Map<string, TextureParameter['wrap'][0]>([
  ['wrap', 'repeat'],
  ['repeat', 'repeat'],
  ['mirror', 'mirror'],
  ['mirroronce', 'mirror'],
  ['mirroredrepeat', 'mirror'],
  ['clamp', 'clamp'],
  ['clamptoedge', 'clamp'],
  ['border', 'border'],
  ['clamptoborder', 'border'],
]);

function stateOf(sampler: VariableSyntax | undefined, name: string): string | undefined {
  return Object.entries(sampler?.states ?? {}).find(([key]) => key.toLowerCase() === name)?.[1];
}

/** Turns samplers and texture stages into parameters, which are named after their `texture` variables. */
export class Textures {
  readonly targets = new Map<string, RenderTarget>();
  private readonly firstTypes = new Map<string, string>();

  constructor(
    private readonly globals: Globals,
    private readonly trees: ContentTrees,
    private readonly warn: Reading['warn'],
  ) {}

  /** The sampler variable and the texture variable of a stage, or of the sampler that is named. */
  variablesOf(states: PassStates, stage: number, name?: string): (VariableSyntax | undefined)[] {
    const { variables } = this.globals;
    const sampler = variables.get(name ?? states.expression('sampler', stage)?.token.text ?? '');
    const own = sampler?.type.token.text.toLowerCase().startsWith('texture') ? name : stateOf(sampler, 'texture');
    return [sampler, variables.get(own ?? states.expression('texture', stage)?.token.text ?? '')];
  }

  /** With `readsScene`, a texture that nothing else fills is the picture so far, or one of the scene's buffers. */
  parameterFor(
    states: PassStates,
    stage: number,
    readsScene: SceneUse | false,
    samplerName?: string,
  ): TextureParameter {
    const [sampler, texture] = this.variablesOf(states, stage, samplerName);
    const written = (name: string): string | undefined =>
      stateOf(sampler, name) ?? states.expression(name, stage)?.token.text;
    const word = (...names: string[]): string => bareWord(names.map(written).find(Boolean) ?? '');
    const name = texture?.token.text ?? samplerName ?? `texture${stage}`;
    const slot = this.slotOf(name, texture, states.expression('colorop', stage)?.token.text);
    const file = texture && this.fileOf(texture);
    const buffer = readsScene && !file ? bufferFor(`${name} ${samplerName}`, readsScene !== 'picture') : undefined;
    const isScene =
      name === 'TargetMap' ||
      (readsScene && readsScene !== 'light' && !file && slot === 'diffuse' && !NOISY_NAME.test(name));
    const target = /^RENDER(COLOR)?TARGET/.test(texture?.semantic ?? '')
      ? name
      : (buffer ?? (isScene ? SCENE : undefined));
    if (target && target !== buffer) this.target(target);
    const wrap = (...names: string[]): TextureParameter['wrap'][0] =>
      WRAPS.get(word(...names)) ?? (target ? 'clamp' : 'repeat');
    const border = Number(written('bordercolor'));
    return {
      kind: 'texture',
      name,
      target,
      file: target ? undefined : file,
      slot,
      wrap: [wrap('addressu', 'wraps'), wrap('addressv', 'wrapt')],
      borderColour: border ? colourOf(border) : undefined,
      filter: /^(point|none|nearest|1|minmagmippoint)$/.test(word('magfilter', 'minfilter', 'filter'))
        ? 'nearest'
        : 'linear',
      hasMipmaps: !target && (!/^(none|0|)$/.test(word('mipfilter')) || word('filter', 'minfilter').includes('mip')),
    };
  }

  /** One parameter cannot be both flat and a cube, though one variable can. */
  readAs(type: string, parameter: TextureParameter): TextureParameter {
    const first = getOrInsert(this.firstTypes, parameter.name, () => type);
    return first === type ? parameter : { ...parameter, name: `${parameter.name}_${type}` };
  }

  target(name: string): RenderTarget {
    const texture = this.globals.variables.get(name);
    const numbers = (...names: string[]): number[] | undefined =>
      this.globals.initialOf(annotationOf(texture, ...names));
    const within = (number: number, least: number, most: number): number => Math.min(Math.max(number, least), most);
    const [width, height] = numbers('dimensions', 'rendertargetdimensions') ?? [
      numbers('width')?.[0],
      numbers('height')?.[0],
    ];
    return getOrInsert(this.targets, name, (): RenderTarget => ({
      name,
      scale: within(numbers('viewportratio')?.[0] ?? 1, 1 / 64, 2),
      size: width && height ? [Math.round(within(width, 1, 4096)), Math.round(within(height, 1, 4096))] : undefined,
      isFloat: /\d\dF$/i.test(noteOf(texture, 'format') ?? '') || undefined,
      holdsScene: name === SCENE || undefined,
    }));
  }

  /** GameStudio's skins say nothing by their own names, but their samplers often do. */
  private slotOf(name: string, texture: VariableSyntax | undefined, operation = ''): Slot {
    if (/dotproduct3/i.test(operation)) return 'normal';
    const readers = [...this.globals.variables.values()].filter((each) => stateOf(each, 'texture') === name);
    const names = [name, texture?.semantic, ...readers.map(({ token }) => token.text)];
    return name === 'entSkin1' ? 'diffuse' : slotNamed(names.join(' '));
  }

  private fileOf(texture: VariableSyntax): TextureFile | undefined {
    const { token } = texture;
    if (noteOf(texture, 'function')) this.warn(`'${token.text}' gets a stand-in: texture shaders are not run`, token);
    const asked = noteOf(texture, 'resourcename', 'sasresourceaddress', 'filename', 'file', 'name');
    if (!asked?.includes('.')) return undefined;
    const file = this.trees.findImage(asked, token.file);
    if (!file.found) this.warn(`the texture "${asked}" was not found`, token);
    return file;
  }
}
