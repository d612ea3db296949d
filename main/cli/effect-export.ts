import { readFileSync } from 'node:fs';
import { join } from 'pathe';
import type { Effect, Pass, TextureFile } from '../../core/effects/effect.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { installedPath } from '../files/installation.ts';
import { writeOutput } from '../files/write-output.ts';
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

  const nameEffect = uniqueNamer();
  const sources = new Set(
    opened.effects.flatMap((effect) => effect.sources.map((source) => source.file.toLowerCase())),
  );
  const outputs = (picked ? [picked.effect].filter((effect) => effect !== undefined) : opened.effects).flatMap(
    (effect) => filesOf(effect, nameEffect(effect.name)),
  );
  for (const [leaf, text] of outputs) {
    const path = join(absolute(output), leaf);
    if (sources.has(path.toLowerCase()))
      return report([{ severity: 'error', message: 'exporting would overwrite this source', file: path }]);
    await writeOutput(path, text);
    console.log(printable(shortPath(path)));
  }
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

function filesOf(effect: Effect, stem: string): [name: string, text: string][] {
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
  const runtime = readFileSync(installedPath('dist/effect-runtime.js'), 'utf8');
  const definition = JSON.stringify(withoutLocalPaths(effect), null, 2).replaceAll('<', '\\u003c');
  return [...shaders, [`${stem}.js`, `${runtime}\nexport const effect = ${definition};\n\n${USAGE}`]];
}

function withoutLocalPaths({ name, dialect, conventions, techniques, parameters, targets }: Effect): Effect {
  const bare = (pass: Pass): Pass => {
    const [vertex, fragment] = [pass.program.vertex, pass.program.fragment].map(({ text }) => ({ text, origins: [] }));
    const uniforms = pass.program.uniforms.map(({ name: own, type, rows, columns, count, listsRows, parameter }) => ({
      name: own,
      type,
      rows,
      columns,
      count,
      listsRows,
      parameter,
    }));
    return { ...pass, program: { vertex, fragment, uniforms } };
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
