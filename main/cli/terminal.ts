import { formatPlace, hasErrors, isCancellation, toDiagnostic, type Diagnostic } from '../../core/diagnostic.ts';
import { shortPath } from '../../pipeline/files/typed-path.ts';
import { DrydockError } from '../../pipeline/library/errors.ts';
import { STOP_SIGNALS } from '../stop-signals.ts';

export const EXIT = { badInput: 1, usage: 2, cancelled: 130 } as const;

/** Text from a file must not be able to move the cursor or retitle the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\t)\p{Cc}/gu, '\uFFFD');
}

export function printPaths(paths: string[]): void {
  for (const path of paths) console.log(printable(shortPath(path)));
}

/** Prints problems to stderr. An error also sets the exit status. */
export function report(diagnostics: Diagnostic[]): void {
  const lines = diagnostics.map((diagnostic) => {
    const place = formatPlace({ ...diagnostic, file: shortPath(diagnostic.file) });
    return printable(`${place}: ${diagnostic.severity}: ${diagnostic.message}`);
  });
  if (lines.length > 0) console.error(lines.join('\n'));
  if (hasErrors(diagnostics)) process.exitCode = EXIT.badInput;
}

export function reportFailure(error: unknown, file: string): void {
  if (error instanceof DrydockError) return report(error.diagnostics);
  if (!isCancellation(error)) return report([toDiagnostic(error, file)]);
  console.error('Cancelled. No file was left half written.');
  process.exitCode = EXIT.cancelled;
}

export function printJson(value: unknown): void {
  // JSON lets these controls stand, and a terminal would obey them.
  const escape = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  console.log(JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, escape));
}

export interface ProgressBar {
  onProgress: (share: number) => void;
  /** Makes room for a line of text. */
  clear: () => void;
  end: () => void;
}

/** Shows a bar on a terminal, and in a log at most a line a second. Until its end, Ctrl+C or a kill aborts `cancel`. */
export function showProgress(label: string, cancel: AbortController): ProgressBar {
  const { stderr } = process;
  const interrupt = (): void => cancel.abort();
  let [shownAt, shownPercent] = [-Infinity, -1];
  function onProgress(share: number): void {
    const percent = Math.floor(100 * share);
    if (percent === shownPercent || performance.now() - shownAt < (stderr.isTTY ? 50 : 1000)) return;
    [shownAt, shownPercent] = [performance.now(), percent];
    const bar = '█'.repeat(percent / 4).padEnd(25, '░');
    stderr.write(stderr.isTTY ? `\r${label} ${bar} ${percent}%  (Ctrl+C cancels)` : `${label} ${percent}%\n`);
  }
  function clear(): void {
    if (!stderr.isTTY) return;
    stderr.write('\r\x1b[K');
    // The bar is gone, so the next report draws it again.
    [shownAt, shownPercent] = [-Infinity, -1];
  }
  function end(): void {
    clear();
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
  }
  for (const signal of STOP_SIGNALS) process.once(signal, interrupt);
  return { onProgress, clear, end };
}

export async function withProgress<Result>(
  label: string,
  work: (progress: Omit<ProgressBar, 'end'> & { signal: AbortSignal }) => Promise<Result>,
): Promise<Result> {
  const cancel = new AbortController();
  const { end, ...bar } = showProgress(label, cancel);
  try {
    return await work({ ...bar, signal: cancel.signal });
  } finally {
    end();
  }
}
