import type { Rgb } from '../../model/material.ts';
import { byId, type Element } from './element.ts';

/** An `<effect>`, with the parameters that one material sets in it. */
export class Effect {
  readonly shading: Element | undefined;
  readonly parameters: Map<string, Element>;

  constructor(
    readonly element: Element,
    instance: Element,
  ) {
    this.shading = element.first('phong', 'blinn', 'lambert', 'constant');
    this.parameters = new Map([...byId(element.all('newparam'), 'sid'), ...byId(instance.all('setparam'), 'ref')]);
  }

  /** A value of the shading, or else of a program's own `<extra>`. Empty when it is absent, or is a map. */
  numbers(...tags: string[]): number[] {
    const holder = this.shading?.first(...tags) ?? this.element.first(...tags);
    if (!holder || holder.children.length === 0) return holder?.looseNumbers() ?? [];
    const source = this.parameters.get(holder.first('param')?.reference('ref') ?? '') ?? holder;
    return source.childrenNamed('color', 'float4', 'float3', 'float').at(0)?.looseNumbers() ?? [];
  }

  number(...tags: string[]): number | undefined {
    return this.numbers(...tags).at(0);
  }

  colour(tag: string): Rgb | undefined {
    const values = this.numbers(tag);
    return values.length >= 3 ? (values.slice(0, 3) as Rgb) : undefined;
  }
}
