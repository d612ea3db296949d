import { errorOf, hasErrors, type Diagnostic } from '../../diagnostic.ts';
import { LIMITS, overLimit } from '../../limits.ts';
import { checkFlow } from './check-flow.ts';
import { checkOperands } from './check-operands.ts';
import { parseAssembly, type Instruction } from './parse.ts';
import { PROFILES } from './profiles.ts';
import type { AssemblyText, StageSetup, Translation } from './translation.ts';
import { HlslWriter } from './write-hlsl.ts';

const MOST_PROBLEMS = 100;

/** `ps_1_4` as `ps.1.4`. Version 1.0 is a part of 1.1. */
function versionOf({ name, suffixes }: Instruction): string {
  return [name, ...suffixes].join('.').replace(/\.1\.0$/, '.1.1');
}

/** Direct3D assembly to HLSL. `stages` is indexed by texture stage. Faults in the source never make it throw. */
export function assemblyToHlsl(source: AssemblyText, stages: (StageSetup | undefined)[] = []): Translation {
  const refuse = (message: string, line = source.line ?? 1, code?: Diagnostic['code']): Translation => ({
    constants: [],
    samplers: [],
    diagnostics: [{ ...errorOf(message, { file: source.file, line }), code }],
  });
  if (source.text.length > LIMITS.assemblyLength.most) return refuse(overLimit(LIMITS.assemblyLength));
  const syntaxFaults: Diagnostic[] = [];
  const all = parseAssembly(source, syntaxFaults);
  const version = all.length > 0 ? versionOf(all[0]) : '';
  const profile = PROFILES.find(({ name }) => name === version);
  if (!profile) {
    const [line, isOpenGl] = [all.at(0)?.place.line, /^!!\w+/.test(version)];
    if (!isOpenGl && !/^[vp]s\.\d\.\w{1,2}$/.test(version))
      return refuse('assembly must start with its version, such as vs.1.1 or ps.1.4', line);
    const kind = isOpenGl ? `OpenGL assembly (${version.slice(0, 20).toUpperCase()})` : `${version} assembly`;
    return refuse(`${kind} is not supported: only vs.1.1 and ps.1.1 to ps.1.4 are`, line, 'unsupported');
  }

  const [{ place: start, operands: strays }, ...instructions] = all;
  if (strays.length > 0) return refuse(`'${strays[0].text}' is not an instruction of ${version}`, start.line);
  const operandFaults = instructions.flatMap((instruction) =>
    [...new Set(checkOperands(instruction, profile))].flatMap((message): Diagnostic[] =>
      message ? [errorOf(message, instruction.place)] : [],
    ),
  );
  const found = [...syntaxFaults, ...operandFaults, ...checkFlow(instructions, profile, start)];
  const diagnostics = found.slice(0, MOST_PROBLEMS).toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
  if (hasErrors(found)) return { stage: profile.stage, constants: [], samplers: [], diagnostics };

  const writer = new HlslWriter(profile, stages);
  const hlsl = { file: source.file, text: writer.write(instructions, start) };
  const [constants, samplers] = [writer.constants, writer.samplers].map((set) => [...set].toSorted((a, b) => a - b));
  return { stage: profile.stage, hlsl, constants, samplers, diagnostics };
}
