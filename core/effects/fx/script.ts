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

type Owner = PassSyntax | TechniqueSyntax;
type Command = [name: string, value: string];

const MOST_STEPS = 64;
const HARMLESS =
  /^(renderdepthstenciltarget|clearsetdepth|clearsetstencil|cleardepth|hint|scriptsignature|technique|renderport)$/;

function commandsOf(owner: Owner): Command[] {
  return (noteOf(owner, 'script') ?? '').split(';').flatMap((command): Command[] => {
    const [name, value = ''] = command.split('=').map((part) => part.trim());
    return name ? [[name.toLowerCase(), value]] : [];
  });
}

const passNamed = ({ passes }: TechniqueSyntax, wanted: string): PassSyntax | undefined =>
  passes.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());

/** Follows a technique's SAS script, and those of its passes. */
class ScriptRunner {
  readonly steps: Step[] = [];
  drawsScene = false;
  private target?: string;
  /** The targets after the first, by their numbers. */
  private readonly further = new Map<number, string>();
  private clearColour = [0, 0, 0, 0];
  /** By target: what waits to be cleared until a pass draws there. */
  private readonly clears = new Map<string | undefined, Pass['clear']>();

  constructor(private readonly reading: Reading) {}

  /** A pass's choice of target ends with its own script. */
  run(owner: Owner, commands: Command[]): void {
    const outerTarget = this.target;
    let loop: { start: number; left: number } | undefined;
    for (let at = 0; at < commands.length; at++) {
      const [name, value] = commands[at];
      if (this.steps.length >= MOST_STEPS)
        return this.reading.warn(`only the first ${MOST_STEPS} passes of a technique are drawn`, owner.token);
      this.reading.allowed.commands.spend(1, owner.token);
      if (name === 'loopbycount') loop = { start: at, left: Math.min(this.valueOf(value)?.[0] ?? 1, MOST_STEPS) };
      else if (name !== 'loopend') this.obey(owner, name, value);
      else if (loop && --loop.left > 0) at = loop.start;
    }
    if ('states' in owner && !commands.some(([name]) => name === 'draw')) this.draw(owner);
    this.target = outerTarget;
  }

  private obey(owner: Owner, name: string, value: string): void {
    if (/^rendercolortarget[0-3]?$/.test(name)) this.setTarget(Number(name.at(-1)) || 0, value);
    else if (name === 'clearsetcolor') this.clearColour = [...(this.valueOf(value) ?? [0, 0, 0]), 0].slice(0, 4);
    else if (name === 'clear') this.clear(/^color/i.test(value) ? { colour: this.clearColour } : { depth: true });
    // RenderMonkey sets the colour and clears in one command.
    else if (name === 'clearcolor') this.clear({ colour: colourOfBytes(value), depth: true });
    else if (name === 'scriptexternal') this.drawScene();
    else if (name === 'draw' && 'states' in owner) this.draw(owner, /buffer/i.test(value) ? 'screen' : 'model');
    else if (name === 'pass' && 'passes' in owner) this.runPass(owner, value);
    else if (!HARMLESS.test(name) && value)
      this.reading.warn(`the script command ${name} is not supported`, owner.token);
  }

  private setTarget(number: number, name: string): void {
    const target = name ? this.reading.textures.target(name).name : undefined;
    if (number === 0) this.target = target;
    else if (target) this.further.set(number, target);
    else this.further.delete(number);
    if (number === 0 && !target) this.further.clear();
  }

  private clear(what: Pass['clear']): void {
    this.clears.set(this.target, { ...this.clears.get(this.target), ...what });
  }

  private drawScene(): void {
    this.drawsScene = true;
    this.clears.delete(this.target);
    if (this.target) this.reading.textures.target(this.target).holdsScene = true;
  }

  private draw(pass: PassSyntax, draws?: Pass['draws']): void {
    const { target, further } = this;
    const clear = this.clears.get(target);
    this.steps.push({ pass, draws, target, clear, output: further.size > 0 ? 0 : undefined });
    for (const [output, other] of further) this.steps.push({ pass, draws, target: other, clear, output });
    this.clears.delete(target);
  }

  private runPass(technique: TechniqueSyntax, name: string): void {
    const pass = passNamed(technique, name);
    if (pass) this.run(pass, commandsOf(pass));
    else this.reading.warn(`the script names a pass '${name}', which this technique does not have`, technique.token);
  }

  private valueOf(name: string): number[] | undefined {
    const { globals } = this.reading;
    return globals.initialOf(globals.variables.get(name));
  }
}

function colourOfBytes(text: string): number[] {
  const bytes = text.match(/\d+/g) ?? [];
  return [0, 1, 2, 3].map((lane) => Number(bytes[lane] ?? 0) / 255);
}

/** Where the script names none of the passes, each draws once. */
export function runScript(technique: TechniqueSyntax, reading: Reading): { steps: Step[]; drawsScene: boolean } {
  const own = commandsOf(technique);
  const namesPass = own.some(([name, value]) => name === 'pass' && passNamed(technique, value));
  const everyPass = [...new Set(technique.passes.map(({ name }) => name))].map((name): Command => ['pass', name]);
  const runner = new ScriptRunner(reading);
  runner.run(technique, namesPass ? own : [...own.filter(([name]) => name !== 'pass'), ...everyPass]);
  const { steps, drawsScene } = runner;
  // What only fills a target for another effect, such as a shadow map, is shown.
  const last = steps.at(-1);
  if (last && steps.every(({ target }) => target)) steps.push({ ...last, target: undefined });
  return { steps, drawsScene };
}
