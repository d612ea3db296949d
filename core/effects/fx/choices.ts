import { InputError } from '../../diagnostic.ts';
import type { Token } from '../../shaders/preprocessor/tokens.ts';
import { didYouMean } from '../../suggest.ts';
import type { Choice, EffectContext } from '../effect.ts';
import type { Globals } from './globals.ts';
import type { EffectSyntax } from './syntax.ts';

/** For a pixel shader with several colours. The one that is called the colour need not be the first. */
function outputChoice({ declarations }: EffectSyntax): Choice[] {
  const outputs = declarations
    .flatMap((each) => (each.kind === 'struct' ? [each.members] : []))
    .find((members) => members.length > 1 && members.every(({ semantic = '' }) => /^COLOR[0-3]$/.test(semantic)));
  if (!outputs) return [];
  const options = outputs.map(({ semantic = '' }) => semantic.slice(-1));
  const named = outputs.findIndex(({ token }) => /^colou?r$/i.test(token.text));
  return [{ name: 'output', label: 'Colour output', options, taken: options[Math.max(named, 0)] }];
}

/** A file does not say which way its host's camera looks, or how its models are wound. */
export function chooseHost(
  syntax: EffectSyntax & { tokens: Token[] },
  { variables }: Globals,
  { file, choices }: EffectContext,
): Choice[] {
  const isForTool =
    variables.has('ParamID') || [...variables.values()].some(({ semantic }) => semantic === 'STANDARDSGLOBAL');
  // Direct3D 10 has the same profiles, but another word for its techniques.
  const has = (word: RegExp): boolean => syntax.tokens.some(({ text }) => word.test(text));
  const isForMonoGame = has(/^vs_[45]_/) && !has(/^technique1\d$/);
  const isForXna =
    ['View', 'xView'].some((name) => variables.has(name) && !variables.get(name)?.semantic) || isForMonoGame;
  const firstCull = syntax.techniques.at(0)?.passes[0].states.find(({ name }) => name === 'cullmode');
  const cullsClockwise = isForTool && firstCull?.value.token.text.toLowerCase() === 'cw';
  const guesses: Choice[] = [
    {
      name: 'handedness',
      label: 'View space',
      options: ['left', 'right'],
      taken: isForTool || isForXna ? 'right' : 'left',
    },
    { name: 'back', label: 'Back faces', options: ['ccw', 'cw'], taken: cullsClockwise ? 'cw' : 'ccw' },
    ...outputChoice(syntax),
  ];
  return guesses.map((guess) => {
    const taken = Object.hasOwn(choices, guess.name) ? choices[guess.name] : guess.taken;
    if (guess.options.includes(taken)) return { ...guess, taken };
    const message = `${guess.name} is ${guess.options.join(' or ')}, not ${taken}${didYouMean(taken, guess.options)}`;
    throw new InputError(message, { file });
  });
}
