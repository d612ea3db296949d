import { readFileSync } from 'node:fs';
import type { Effect, Pass, TextureFile } from '../../core/effects/effect.ts';
import type { ExportedTuning } from '../../core/effects/tuning.ts';
import { join } from '../../core/files/paths.ts';
import { installedPath } from '../files/installation.ts';
import { withMark } from '../files/marks.ts';
import { writeOutputs, type Guard } from '../files/write-output.ts';

const USAGE = `/**
 * A three.js material for each pass, in the order to draw them. They fill their own uniforms when drawn.
 * \`inputs\` overrules \`tuning\`: { time, values: { NAME: [numbers] }, textures: { NAME: texture } } is read at every draw,
 * and { technique, passesOff: [names] } once.
 * Textures are used as stored, so give them NoColorSpace, and \`flipY = !effect.conventions.hasVDown\`.
 */
export function createMaterials(inputs = {}) {
  return createEffectMaterials(effect, inputs, tuning);
}
export default createMaterials;
`;

interface EffectExportOptions extends Pick<Guard, 'reads' | 'force'> {
  /** The defaults of each module. */
  tuning?: ExportedTuning;
}

/** Writes each pass as whole GLSL ES 3.00 files, and a module for each effect. Gives the paths. */
export async function writeEffects(
  effects: Effect[],
  folder: string,
  { tuning = {}, reads = [], force }: EffectExportOptions = {},
): Promise<string[]> {
  const nameEffect = uniqueNamer();
  const runtime = readFileSync(installedPath('dist/effect-runtime.js'), 'utf8');
  const outputs = effects
    .flatMap((effect) => filesOf(effect, nameEffect(effect.name), runtime, tuning))
    .map(([leaf, text]) => ({ path: join(folder, leaf), data: withMark('code', text) }));
  const sources = effects.flatMap((effect) => effect.sources.map(({ file }) => file));
  await writeOutputs(outputs, { reads: [...reads, ...sources], force });
  return outputs.map(({ path }) => path);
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

function filesOf(
  effect: Effect,
  stem: string,
  runtime: string,
  { technique: chosen, passesOff, values }: ExportedTuning,
): [name: string, text: string][] {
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
  const constants = Object.entries({
    effect: withoutLocalPaths(effect),
    tuning: { technique: chosen, passesOff, values },
  }).map(([name, value]) => `export const ${name} = ${JSON.stringify(value, null, 2).replaceAll('<', '\\u003c')};\n`);
  return [...shaders, [`${stem}.js`, [runtime, ...constants, USAGE].join('\n')]];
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
