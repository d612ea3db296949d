import { InputError, toDiagnostic, type Diagnostic } from '../../../core/diagnostic.ts';
import { DiskFiles, type Dependencies } from '../../../pipeline/files/disk-files.ts';

/** A result or the reason for none, and either way what it was made from. */
export interface Outcome<Value> {
  value?: Value;
  error?: Diagnostic;
  dependencies: Dependencies;
}

export async function attempt<Value>(
  file: string,
  work: (files: DiskFiles) => Promise<Value> | Value,
): Promise<Outcome<Value>> {
  const files = new DiskFiles();
  try {
    return { value: await work(files), dependencies: files.dependencies };
  } catch (error) {
    return { error: toDiagnostic(error, file), dependencies: files.dependencies };
  }
}

/** Undoes `attempt`. */
export function valueOf<Value>({ value, error }: Outcome<Value>): Value {
  if (value === undefined) throw new InputError(error?.message ?? 'it failed', error);
  return value;
}
