export const SHAPES = ['shape:sphere', 'shape:cube', 'shape:plane', 'shape:teapot'] as const;

export function isShape(path: string): boolean {
  return path.startsWith('shape:');
}
