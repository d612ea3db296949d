import { type Diagnostic, hasErrors, InputError } from '../../diagnostic.ts';
import type { SourceText } from '../../shaders/program.ts';
import { decodeText } from '../../text/text-file.ts';
import { decode, isBytecode } from './assembly/bytecode.ts';
import { disassemble } from './assembly/disassemble.ts';
import type { Shader } from './assembly/instruction.ts';
import { linesOf, parseListing } from './assembly/listing.ts';
import type { Line } from './assembly/parse-line.ts';

export interface ProgramFile {
  /** One or both stages. They are not validated yet. */
  shaders: Shader[];
  /** For bytecode, its disassembly. */
  source: SourceText;
  lines: Line[];
  diagnostics: Diagnostic[];
}

/** Text or bytecode. */
export function readPrograms(bytes: Uint8Array, file: string): ProgramFile {
  const diagnostics: Diagnostic[] = [];
  if (isBytecode(bytes)) {
    const shaders = decode(bytes, file);
    return { shaders, source: { file, text: `${shaders.flatMap(disassemble).join('\n')}\n` }, lines: [], diagnostics };
  }
  const text = decodeText(bytes);
  const lines = linesOf(text, file);
  const shaders = parseListing(lines, diagnostics);
  if (shaders.length === 0 && !hasErrors(diagnostics)) {
    const { message = 'there is no AGAL in this file', line } = diagnostics.at(0) ?? {};
    throw new InputError(message, { file, line });
  }
  return { shaders, source: { file, text }, lines, diagnostics };
}
