import { enforceLimit, LIMITS } from '../../limits.ts';
import type { DeclaredUniform, UniformType } from '../program.ts';
import type { Variable } from '../typed/tree.ts';
import { rootOf, vectorCount, type Sampler, type Type } from '../typed/types.ts';
import type { Namer } from './names.ts';

export function samplerType(sampler: Sampler): UniformType {
  const { shape } = rootOf(sampler);
  if (shape === 'Cube') return 'samplerCube';
  return shape === '3D' || shape === '2DArray' ? 'sampler3D' : 'sampler2D';
}

function uniformType(type: Type): UniformType {
  if (type.kind === 'array') return uniformType(type.element);
  if (type.kind === 'sampler') return samplerType(type);
  return type.kind === 'numeric' ? type.base : 'int';
}

/** Two stages share a uniform when they agree on all of this. */
function identity({ sourceName, type, rows, columns, count, listsRows }: Omit<DeclaredUniform, 'name'>): string {
  return [sourceName, type, rows, columns, count, listsRows].join();
}

/** The uniforms that the written code uses. */
export class UniformTable {
  /** Stage by stage, in the order of their declarations. */
  readonly all: DeclaredUniform[] = [];
  /** Those of earlier stages that the present one has not yet taken up. */
  private shareable = new Map<string, DeclaredUniform>();
  private added: { uniform: DeclaredUniform; order: number }[] = [];
  private used = { vectors: 0, samplers: 0 };

  /** No uniform of either stage may have the name of an attribute. */
  constructor(private readonly attributes: Set<string>) {}

  get names(): string[] {
    return this.all.map(({ name }) => name);
  }

  /** Gives the uniform's name in the generated code. */
  add({ name: wanted, type, place, uniform: source }: Variable, namer: Namer): string {
    if (!source) throw new TypeError(`${wanted} is not a uniform`);
    if (type.kind === 'sampler') enforceLimit(LIMITS.shaderSamplers, ++this.used.samplers, place);
    else enforceLimit(LIMITS.shaderVectors, (this.used.vectors += vectorCount(type)), place);
    const declared = { ...source.declared, type: uniformType(type) };
    const shared = this.shareable.get(identity(declared));
    if (shared) {
      this.shareable.delete(identity(declared));
      shared.initial ??= declared.initial;
      shared.semantic ??= declared.semantic;
      shared.unit ??= declared.unit;
      shared.annotations ??= declared.annotations;
      return shared.name;
    }
    const name = namer.global(wanted.replace(/]$/, ''), this.attributes);
    this.added.push({ uniform: { name, ...declared }, order: source.order });
    return name;
  }

  finishStage(): void {
    for (const { uniform } of this.added.toSorted((a, b) => a.order - b.order)) this.all.push(uniform);
    this.shareable = new Map(this.all.map((uniform) => [identity(uniform), uniform]));
    this.added = [];
    this.used = { vectors: 0, samplers: 0 };
  }
}
