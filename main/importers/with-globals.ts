import { format } from 'node:util';

/**
 * Runs a loader that was written for a page. `work` must not wait, so that no other code meets these globals.
 * What the loader prints goes to `onMessage`, and never to the terminal.
 */
export function withGlobals<Result>(
  globals: Record<string, unknown>,
  work: () => Result,
  onMessage: (message: string) => void = () => {},
): Result {
  const print = (...parts: unknown[]): void => onMessage(format(...parts));
  const replaced = { ...globals, console: { log: print, debug: print, warn: print, error: print } };
  const before = Object.keys(replaced).map(
    (name) => [name, Object.getOwnPropertyDescriptor(globalThis, name)] as const,
  );
  Object.assign(globalThis, replaced);
  try {
    return work();
  } finally {
    for (const [name, descriptor] of before) {
      if (descriptor) Object.defineProperty(globalThis, name, descriptor);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}
