// Compiles each entry point of OGRE's sample media (conda-forge's ogre 1.10.12), links it in WebGL2, and times
// the compiler against Debian's glslang-tools with spirv-cross. Usage: tsx bench/shaders.ts MEDIA [--no-timing]
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { formatPlace } from '../core/diagnostic.ts';
import type { Compiled, StageRequest } from '../core/shaders/compile-request.ts';
import { compileProgram } from '../core/shaders/compile.ts';
import { OPENGL } from '../core/shaders/conventions.ts';
import { preprocessToText } from '../core/shaders/preprocess.ts';
import { launchChromium } from '../tests/support/chromium.ts';
import { printTable, scratchFolder } from './support/measure.ts';
import { readOgrePrograms, type EntryPoint } from './support/ogre-programs.ts';

const [media, flag] = process.argv.slice(2);
if (!media) throw new Error("name the folder of OGRE's sample media");
const { entries, include } = readOgrePrograms(media);

function partner(text: string): StageRequest {
  return { source: { file: 'partner', text }, language: 'hlsl' };
}

/** Each entry point is joined to the least that the other stage can be. */
const PARTNERS = {
  vertex: partner('float4 main(float4 at : POSITION) : POSITION { return at; }'),
  fragment: partner('float4 main() : COLOR { return 1; }'),
};

function compile({ stage, request }: EntryPoint): Compiled | undefined {
  return request && compileProgram({ ...PARTNERS, [stage]: request, conventions: OPENGL, include });
}

/** Runs in the page, and gives what WebGL2 has against each pair. */
function linkAll(pairs: (string[] | undefined)[]): string[] {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) throw new Error('no WebGL2');
  return pairs.map((pair) => {
    if (!pair) return '';
    const program = gl.createProgram();
    const logs = pair.map((text, index) => {
      const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      if (!shader) throw new Error('the context is lost');
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return gl.getShaderInfoLog(shader);
    });
    gl.linkProgram(program);
    return gl.getProgramParameter(program, gl.LINK_STATUS) ? '' : `${logs.join('')}${gl.getProgramInfoLog(program)}`;
  });
}

/** The milliseconds that the two tools take, if they manage it. They are given preprocessed text. */
function timeOtherRoute({ stage, request }: EntryPoint, folder: string): number | undefined {
  if (!request) return undefined;
  const [source, binary] = [`${folder}/shader`, `${folder}/shader.spv`];
  writeFileSync(source, preprocessToText(request.source, { defines: request.defines, include }).text);
  const language =
    request.language === 'hlsl' ? ['-D', '-V', '--hlsl-dx9-compatible', '-e', request.entry ?? 'main'] : ['-G'];
  const flags = ['--auto-map-bindings', '--auto-map-locations', '-S', stage.slice(0, 4), '-o', binary];
  const start = performance.now();
  if (spawnSync('glslangValidator', [...language, ...flags, source]).status !== 0) return undefined;
  return spawnSync('spirv-cross', ['--es', '--version', '300', binary]).status === 0
    ? performance.now() - start
    : undefined;
}

const results = entries.map((entry) => {
  const start = performance.now();
  return { entry, compiled: compile(entry), milliseconds: performance.now() - start };
});

const browser = await launchChromium();
const page = await browser.newPage();
const pairs = results.map(
  ({ compiled }) => compiled?.program && [compiled.program.vertex.text, compiled.program.fragment.text],
);
const linkLogs = await page.evaluate(linkAll, pairs);
await browser.close();

const failures = results.flatMap(({ entry, compiled }, index) => {
  if (!compiled) return { entry, cause: 'its source is not among the media', where: entry.name };
  const error = compiled.diagnostics.find(({ severity }) => severity === 'error');
  if (error) return { entry, cause: error.message, where: formatPlace(error).slice(media.length) };
  return linkLogs[index] ? { entry, cause: `accepted, but WebGL2 says: ${linkLogs[index]}`, where: entry.name } : [];
});

printTable(
  ['Language', 'Entry points', 'Compile and link', 'Share'],
  ['cg', 'hlsl', 'glsl', 'glsles', 'all'].map((language) => {
    const isCounted = (entry: EntryPoint): boolean => language === 'all' || entry.language === language;
    const count = entries.filter(isCounted).length;
    const good = count - failures.filter(({ entry }) => isCounted(entry)).length;
    return [language, count, good, `${((100 * good) / count).toFixed(1)}%`];
  }),
);
console.log();
printTable(
  ['Cause', 'Entry points', 'First at'],
  [...new Set(failures.map(({ cause }) => cause))].map((cause) => {
    const alike = failures.filter((failure) => failure.cause === cause);
    return [cause, alike.length, alike[0].where];
  }),
);

if (flag !== '--no-timing') {
  const folder = scratchFolder();
  const both = results.flatMap(({ entry, compiled, milliseconds }) => {
    const theirs = compiled?.program && timeOtherRoute(entry, folder);
    return theirs ? { ours: milliseconds, theirs } : [];
  });
  const [ours, theirs] = (['ours', 'theirs'] as const).map((key) => both.reduce((sum, times) => sum + times[key], 0));
  console.log();
  printTable(
    ['Entry points that both take', 'Drydock', 'glslang and spirv-cross', 'Ratio'],
    [[both.length, `${ours.toFixed(0)} ms`, `${theirs.toFixed(0)} ms`, `${(theirs / ours).toFixed(1)}x`]],
  );
}
