import type { AssemblyText, StageSetup, Translation } from './translation.ts';

/** Direct3D assembly to HLSL. `stages` is indexed by texture stage. Faults in the source never make it throw. */
export function assemblyToHlsl({ file, line }: AssemblyText, _stages: (StageSetup | undefined)[] = []): Translation {
  const message = 'Direct3D assembly is not supported';
  return { constants: [], samplers: [], diagnostics: [{ severity: 'error', message, file, line }] };
}
