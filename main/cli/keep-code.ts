import { codeToKeep } from '../../pipeline/files/code-cache.ts';

/** Stores the compiled code for the next run. It can be made again, so failing to is no error. */
export function keepCompiledCode(): void {
  const outputs = codeToKeep().map((file) => ({ ...file, isNamed: true, mode: 0o600 }));
  if (outputs.length > 0)
    import('../../pipeline/files/write-output.ts')
      .then(({ writeOutputs }) => writeOutputs(outputs))
      .catch(() => undefined);
}
