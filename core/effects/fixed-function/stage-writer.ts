import type { StageRequest } from '../../shaders/compile-request.ts';
import { numberParameter, type Parameter } from '../effect.ts';
import type { Value } from './description.ts';

/** For `compileProgram`. Give the `parameters` of both stages to `NameBinder.bind`. */
export interface BoundStage extends StageRequest {
  /** By the name of the uniform in the source. */
  parameters?: Record<string, Parameter>;
}

const SIZES = { float: 1, float2: 2, float3: 3, float4: 4, float4x4: 16 };

export function parameterOf(name: string, size: number, value: Value): Parameter {
  return 'kind' in value ? value : numberParameter(name, size, value);
}

/** Gathers a generated stage's uniforms while its code is written. Each method returns the uniform's name. */
export class StageWriter {
  /** The variables that its code reads, for a stage that declares only those. */
  readonly reads = new Set<string>();
  private readonly declarations = new Set<string>();
  private readonly parameters: Record<string, Parameter> = {};

  numbers(type: keyof typeof SIZES, role: string, value: Value): string {
    return this.declare(type, role, parameterOf(`fixed${role}`, SIZES[type], value));
  }

  declare(type: string, role: string, parameter: Parameter): string {
    const name = `fixed${role}`;
    this.declarations.add(`${type} ${name};`);
    this.parameters[name] = parameter;
    return name;
  }

  finish(file: string, header: string, body: string[]): BoundStage {
    const text = [...this.declarations, '', `${header} {`, ...body.map((line) => `  ${line}`), '}', ''].join('\n');
    return { source: { file, text }, language: 'hlsl', parameters: this.parameters };
  }
}
