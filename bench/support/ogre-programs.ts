import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../../core/group-by.ts';
import type { CompileRequest, StageRequest } from '../../core/shaders/compile-request.ts';
import type { SourceText } from '../../core/shaders/program.ts';

export interface EntryPoint {
  name: string;
  stage: 'vertex' | 'fragment';
  /** As the script names it. */
  language: string;
  /** Absent if the source is not among the media. */
  request?: StageRequest;
}

/** Where OGRE's samples keep each language, the likeliest first. Files of one name are in several of them. */
const FOLDERS: Record<string, string[]> = {
  cg: ['Cg', 'HLSL'],
  hlsl: ['HLSL', 'Cg'],
  glsl: ['GLSL', 'GLSL120', 'GLSL150', 'GLSL400'],
  glsles: ['GLSLES', 'GLSL'],
};

function readText(file: string): SourceText {
  return { file, text: readFileSync(file, 'latin1') };
}

function definesOf(body: string): Record<string, string> {
  const listed = /^\s*preprocessor_defines\s+(.*)/m.exec(body)?.[1].split(/[,;]/) ?? [];
  const flags = [...(/^\s*compile_arguments.*/m.exec(body)?.[0] ?? '').matchAll(/-D(\S+)/g)].map(([, text]) => text);
  const pairs = [...listed, ...flags].map((text) => text.trim().split('='));
  return Object.fromEntries(pairs.map(([name, value = '1']) => [name, value]));
}

/** Every vertex and fragment program that the scripts under `folder` declare, and a way to find their includes. */
export function readOgrePrograms(folder: string): { entries: EntryPoint[]; include: CompileRequest['include'] } {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .sort();
  const byName = groupBy(files, (file) => basename(file));
  function find(name: string, folders: string[]): SourceText | undefined {
    const found = byName.get(basename(name.replaceAll('"', ''))) ?? [];
    const preferred = folders.flatMap((each) => found.filter((file) => basename(dirname(file)) === each));
    return found.length > 0 ? readText(preferred[0] ?? found[0]) : undefined;
  }

  const scripts = files.filter((file) => /\.(?:program|material)$/.test(file)).map((file) => readText(file).text);
  const declared = [
    ...scripts
      .join('\n')
      .replace(/\/\/.*|(?<=\s)\/\*[^]*?\*\//g, '')
      .matchAll(/^\s*(vertex|fragment)_program\s+(\S+)\s+(cg|hlsl|glsles|glsl)\s*{((?:[^{}]|{[^{}]*})*)}/gm),
  ].map(([, stage, name, language, body]) => {
    const word = (key: string): string | undefined => new RegExp(`^\\s*${key}\\s+(\\S+)`, 'm').exec(body)?.[1];
    return { stage, name, language, body, word, source: find(word('source') ?? '', FOLDERS[language]) };
  });

  const modules = new Set(declared.map(({ word }) => word('attach')));
  const entries = declared
    .filter(({ name }) => !modules.has(name))
    .map(({ stage, name, language, body, word, source }): EntryPoint => {
      const attached =
        declared.filter((other) => word('attach') === other.name && other.language === language)[0]?.source?.text ?? '';
      const isGlsl = language.startsWith('glsl');
      const request: StageRequest | undefined = source && {
        source: { ...source, text: `${source.text}\n${attached}` },
        language: isGlsl ? 'glsl' : 'hlsl',
        entry: isGlsl ? undefined : word('entry_point'),
        defines: definesOf(body),
      };
      return { name, stage: stage === 'vertex' ? stage : 'fragment', language, request };
    });
  return { entries, include: (name, from) => find(name, [basename(dirname(from))]) };
}
