import { warning } from '../../diagnostic.ts';
import { placeOf } from '../../shaders/preprocessor/tokens.ts';
import type { Pass } from '../effect.ts';
import { noteOf } from './globals.ts';
import type { Reading } from './reading.ts';
import type { PassSyntax, TechniqueSyntax } from './syntax.ts';

/** One drawing of a pass. Without `draws`, its shaders must tell. */
export interface Step extends Partial<Pick<Pass, 'target' | 'clear' | 'draws'>> {
  pass: PassSyntax;
  /** Which of the pixel shader's colours it draws. A pass with several targets is drawn once for each. */
  output?: number;
}

type Command = [name: string, value: string];

const MOST_STEPS = 64;
const HARMLESS =
  /^(renderdepthstenciltarget|clearsetdepth|clearsetstencil|cleardepth|hint|scriptsignature|technique|renderport)$/;

function commandsOf(owner: PassSyntax | TechniqueSyntax): Command[] {
  return (noteOf(owner, 'script') ?? '').split(';').flatMap((command): Command[] => {
    const [name, value = ''] = command.split('=').map((part) => part.trim());
    return name ? [[name.toLowerCase(), value]] : [];
  });
}

/** Follows a technique's SAS script, and those of its passes. With no script, each pass draws once. */
export function runScript(technique: TechniqueSyntax, reading: Reading): { steps: Step[]; drawsScene: boolean } {
  const { globals, textures } = reading;
  const steps: Step[] = [];
  let [drawsScene, colour] = [false, [0, 0, 0, 0]];
  /** By target: what waits to be cleared until a pass draws there. */
  const clears = new Map<string | undefined, Pass['clear']>();
  /** The targets after the first, by their numbers. */
  const further = new Map<number, string>();
  const valueOf = (name: string): number[] | undefined => globals.initialOf(globals.variables.get(name));

  function run(owner: PassSyntax | TechniqueSyntax, commands: Command[], target?: string): void {
    const warn = (message: string): void => void reading.diagnostics.push(warning(message, placeOf(owner.token)));
    const draw = (pass: PassSyntax, draws?: Pass['draws']): void => {
      const clear = clears.get(target);
      steps.push({ pass, draws, target, clear, output: further.size > 0 ? 0 : undefined });
      for (const [output, other] of further) steps.push({ pass, draws, target: other, clear, output });
      clears.delete(target);
    };
    let loop: { start: number; left: number } | undefined;
    for (let at = 0; at < commands.length; at++) {
      const [name, value] = commands[at];
      if (steps.length >= MOST_STEPS) return warn(`only the first ${MOST_STEPS} passes of a technique are drawn`);
      if (/^rendercolortarget0?$/.test(name)) {
        target = value ? textures.target(value).name : undefined;
        if (!value) further.clear();
      } else if (/^rendercolortarget[1-3]$/.test(name)) {
        if (value) further.set(Number(name.at(-1)), textures.target(value).name);
        else further.delete(Number(name.at(-1)));
      } else if (name === 'clearsetcolor') colour = [...(valueOf(value) ?? [0, 0, 0]), 0].slice(0, 4);
      else if (name === 'clearcolor') {
        // RenderMonkey sets the colour and clears in one command.
        const bytes = value.match(/\d+/g) ?? [];
        clears.set(target, { colour: [0, 1, 2, 3].map((lane) => Number(bytes[lane] ?? 0) / 255), depth: true });
      } else if (name === 'clear')
        clears.set(target, { ...clears.get(target), ...(/^color/i.test(value) ? { colour } : { depth: true }) });
      else if (name === 'scriptexternal') {
        drawsScene = true;
        clears.delete(target);
        if (target) textures.target(target).holdsScene = true;
      } else if (name === 'loopbycount') loop = { start: at, left: Math.min(valueOf(value)?.[0] ?? 1, MOST_STEPS) };
      else if (name === 'loopend') at = loop && --loop.left > 0 ? loop.start : at;
      else if (name === 'draw' && 'states' in owner) draw(owner, /buffer/i.test(value) ? 'screen' : 'model');
      else if (name === 'pass' && 'passes' in owner) {
        const pass = owner.passes.find((each) => each.name.toLowerCase() === value.toLowerCase());
        if (pass) run(pass, commandsOf(pass), target);
        else warn(`the script names a pass '${value}', which this technique does not have`);
      } else if (!HARMLESS.test(name) && value) warn(`the script command ${name} is not supported`);
    }
    if ('states' in owner && !commands.some(([name]) => name === 'draw')) draw(owner);
  }

  const own = commandsOf(technique);
  const namesPass = own.some(
    ([name, value]) => name === 'pass' && technique.passes.some((pass) => pass.name === value),
  );
  run(
    technique,
    namesPass
      ? own
      : [...own.filter(([name]) => name !== 'pass'), ...technique.passes.map(({ name }): Command => ['pass', name])],
  );
  // What only fills a target for another effect, such as a shadow map, is shown.
  const last = steps.at(-1);
  if (last && steps.every(({ target }) => target)) steps.push({ ...last, target: undefined });
  return { steps, drawsScene };
}
