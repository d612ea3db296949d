import { readFileSync } from 'node:fs';
import { join } from 'pathe';
import type { Effect, Pass, TextureFile } from '../../core/effects/effect.ts';
import { DiskFiles, statOf } from '../files/disk-files.ts';
import { installedPath } from '../files/installation.ts';
import { isSameFile, writeOutputs, type Output } from '../files/write-output.ts';
import { openEffects, pickEffect } from '../jobs/open-effect.ts';
import { splitEffectName } from './effect-flags.ts';
import { absolute } from './flags.ts';
import { printable, report, shortPath } from './terminal.ts';

interface ExportFlags {
  output: string;
  root?: string;
  choose?: Record<string, string>;
}

const USAGE = `/**
 * A three.js material for each pass, in the order to draw them. They fill their own uniforms when drawn.
 * \`inputs\` is read at every draw: { time, values: { NAME: [numbers] }, textures: { NAME: texture }, technique }.
 * Textures are used as stored, so give them NoColorSpace, and \`flipY = !effect.conventions.hasVDown\`.
 */
export function createMaterials(inputs = {}) {
  return createEffectMaterials(effect, inputs);
}
export default createMaterials;
`;

/** Writes each pass as whole GLSL ES 3.00 files, and a module for each effect. */
export async function exportEffects(given: string, { output, root, choose = {} }: ExportFlags): Promise<void> {
  const { file, name } = splitEffectName(given);
  const only = name === undefined ? undefined : { name };
  const opened = await openEffects({
    file,
    only,
    root: root && absolute(root),
    choices: choose,
    files: new DiskFiles(),
  });
  const picked = name === undefined ? undefined : pickEffect(opened, file, name);
  report((picked ?? opened).diagnostics);

  const effects = picked ? [picked.effect ?? []].flat() : opened.effects;
  const nameEffect = uniqueNamer();
  const runtime = readFileSync(installedPath('dist/effect-runtime.js'), 'utf8');
  const outputs = effects
    .flatMap((effect) => filesOf(effect, nameEffect(effect.name), runtime))
    .map(([leaf, text]): Output => [join(absolute(output), leaf), text]);
  const sources = [...new Set(opened.effects.flatMap((effect) => effect.sources.map((source) => source.file)))];
  const [clash] = outputs.find(([path]) => statOf(path) && sources.some((source) => isSameFile(source, path))) ?? [];
  if (clash) return report([{ severity: 'error', message: 'exporting would overwrite this source', file: clash }]);
  await writeOutputs(outputs);
  for (const [path] of outputs) console.log(printable(shortPath(path)));
}

/** Makes names safe for a file, and keeps them apart as Windows would. */
function uniqueNamer(): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    const safe = name.replace(/[^\p{L}\p{N}_-]+/gu, '_').slice(0, 80) || '_';
    let unique = safe;
    for (let count = 2; taken.has(unique.toLowerCase()); count++) unique = `${safe}_${count}`;
    taken.add(unique.toLowerCase());
    return unique;
  };
}

function filesOf(effect: Effect, stem: string, runtime: string): [name: string, text: string][] {
  const namePass = uniqueNamer();
  const shaders = effect.techniques.flatMap((technique) =>
    technique.passes.flatMap(({ name, program }): [string, string][] => {
      const pass = namePass(effect.techniques.length > 1 ? `${technique.name}-${name}` : name);
      return [
        [`${stem}.${pass}.vert`, program.vertex.text],
        [`${stem}.${pass}.frag`, program.fragment.text],
      ];
    }),
  );
  const definition = JSON.stringify(withoutLocalPaths(effect), null, 2).replaceAll('<', '\\u003c');
  return [...shaders, [`${stem}.js`, `${runtime}\nexport const effect = ${definition};\n\n${USAGE}`]];
}

function withoutLocalPaths({ name, dialect, conventions, techniques, parameters, targets }: Effect): Effect {
  const bare = (pass: Pass): Pass => {
    const [vertex, fragment] = [pass.program.vertex, pass.program.fragment].map(({ text }) => ({ text, origins: [] }));
    return { ...pass, program: { ...pass.program, vertex, fragment } };
  };
  const unplaced = ({ asked }: TextureFile): TextureFile => ({ asked, found: null });
  return {
    name,
    dialect,
    conventions,
    targets,
    techniques: techniques.map((technique) => ({ ...technique, passes: technique.passes.map(bare) })),
    parameters: parameters.map((each) =>
      each.kind === 'texture'
        ? {
            ...each,
            file: each.file && unplaced(each.file),
            faces: each.faces?.map(unplaced),
            frames: each.frames && { ...each.frames, files: each.frames.files.map(unplaced) },
          }
        : each,
    ),
    choices: [],
    sources: [],
  };
}
