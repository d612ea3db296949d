import type { OpenOptions } from './types.ts';

/** Each loads its code when it is first called. */
export const WORKS = {
  open: async () => (await import('./open.ts')).open,
  bake: async () => (await import('./bake.ts')).bake,
  mask: async () => (await import('./mask.ts')).mask,
  convert: async () => (await import('./convert.ts')).convert,
  check: async () => (await import('./check.ts')).check,
};

export type WorkName = keyof typeof WORKS;
export type ResultOf<Name extends WorkName> = Awaited<ReturnType<Awaited<ReturnType<(typeof WORKS)[Name]>>>>;
export type Callbacks = Record<string, (...values: unknown[]) => void>;

/** A call without its callbacks and its signal, so that it can cross to another thread. */
export interface Order {
  name: WorkName;
  paths: (string | string[])[];
  options: object;
}

export async function perform(
  { name, paths, options }: Order,
  control: Callbacks | Pick<OpenOptions, 'signal'>,
): Promise<unknown> {
  const work = (await WORKS[name]()) as (...values: unknown[]) => Promise<unknown>;
  return work(...paths, { ...options, ...control });
}
