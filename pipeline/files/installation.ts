import { fileURLToPath } from 'node:url';

// The build puts every script directly in dist/, and this file is two folders deep in the source.
const ROOT = new URL(import.meta.url.endsWith('.ts') ? '../../' : '../', import.meta.url);

/** The absolute path of a file that ships with Drydock, such as `dist/worker.js`. */
export function installedPath(path: string): string {
  return fileURLToPath(new URL(path, ROOT));
}
