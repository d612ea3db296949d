import type { Rule } from './rules.ts';

/** One problem, in the same shape for the terminal, JSON and the window. Lines and columns count from 1. */
export interface Diagnostic {
  /** A note, which only `check` gives, is of something that nobody would see. */
  severity: 'error' | 'warning' | 'note';
  message: string;
  file: string;
  line?: number;
  column?: number;
  /** The text of that line, for the window. */
  sourceLine?: string;
  /** For the code that reads a file: `unsupported` is right in its own language, but cannot be drawn here. */
  code?: 'unsupported';
  /** Set at its source where the step that found it does not tell. `check` gives one to all the others. */
  rule?: Rule;
}

export type Place = Pick<Diagnostic, 'file' | 'line' | 'column'>;

/** A fault in the user's files, as opposed to a fault in Drydock. */
export class InputError extends Error {
  /** Code that does not know which file it is working on leaves the place to `toDiagnostic`. */
  constructor(
    message: string,
    readonly place: Partial<Place> = {},
    readonly code?: Diagnostic['code'],
  ) {
    super(message);
  }
}

export function errorOf(message: string, place: Place): Diagnostic {
  return { severity: 'error', message, ...place };
}

export function warning(message: string, place: Place): Diagnostic {
  return { severity: 'warning', message, ...place };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether it was thrown because a signal was aborted. */
export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** Describes anything thrown while working on `file`. */
export function toDiagnostic(error: unknown, file: string): Diagnostic {
  const { place, code }: Partial<InputError> = error instanceof InputError ? error : {};
  return { ...errorOf(messageOf(error), { file, ...place }), ...(code && { code }) };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === 'error');
}

/** `file:line:column`, as editors and build tools expect it. */
export function formatPlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

export function withCommas(count: number): string {
  // Intl would do this, but loading it costs a command 20 ms.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 triangle", "1,200 triangles". */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${withCommas(count)} ${count === 1 ? noun : plural}`;
}

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export const asWarning = (diagnostic: Diagnostic): Diagnostic => ({ ...diagnostic, severity: 'warning' });

const NAMES_SHOWN = 4;

/** `objects "a", "b"`, with each name once and a long list cut short. */
export function listOf(noun: string, names: string[]): string {
  const distinct = [...new Set(names)].map((name) => (name ? `"${name}"` : '(unnamed)'));
  const rest = distinct.length > NAMES_SHOWN ? ` and ${distinct.length - NAMES_SHOWN} more` : '';
  return `${noun}${distinct.length > 1 ? 's' : ''} ${distinct.slice(0, NAMES_SHOWN).join(', ')}${rest}`;
}
