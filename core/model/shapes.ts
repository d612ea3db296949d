import { stemOf } from '../files/paths.ts';

export const SHAPES = ['shape:sphere', 'shape:cube', 'shape:plane', 'shape:teapot'] as const;

export function isShape(path: string): boolean {
  return path.startsWith('shape:');
}

/** What a model's outputs are named after. */
export const modelNameOf = (path: string): string => stemOf(path).replace(/^shape:/, '');
