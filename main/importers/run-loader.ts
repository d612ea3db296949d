import { ColorManagement } from 'three';
import { withGlobals } from './with-globals.ts';

/** Runs one of three's loaders on a copy of the bytes, with colours left as the file stores them. */
export function runLoader<Result>(
  bytes: Uint8Array,
  parse: (buffer: ArrayBuffer) => Result,
  onMessage?: (message: string) => void,
): Result {
  const wasEnabled = ColorManagement.enabled;
  ColorManagement.enabled = false;
  try {
    // Cameras ask for the size of the window.
    const window = { innerWidth: 1, innerHeight: 1 };
    return withGlobals({ window }, () => parse(new Uint8Array(bytes).buffer), onMessage);
  } finally {
    ColorManagement.enabled = wasEnabled;
  }
}
