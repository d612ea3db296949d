import { errorOf, warning, type Diagnostic } from '../diagnostic.ts';
import { NONE } from '../model/distinct-names.ts';
import { cameraNumberOf } from '../model/file-cameras.ts';
import { MOST_LIT } from '../model/file-lights.ts';
import type { RecipeSettings } from '../recipe/settings.ts';
import { noSuchName } from '../suggest.ts';
import type { ModelSummary } from './summary.ts';

type Wanted = Partial<Pick<RecipeSettings, 'variant' | 'fileCamera' | 'fileLights'>>;

/** What the settings name and the model lacks. It is an error if a flag gave the name: a stored one may just be old. */
export function unmetSettings(
  { variant = NONE, fileCamera = NONE, fileLights }: Wanted,
  { variants = [], cameras = [], lights = 0 }: Pick<ModelSummary, 'variants' | 'cameras' | 'lights'>,
  file: string,
  given: Wanted = {},
): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const lack = (noun: string, name: string, names: string[], isGiven: boolean): unknown =>
    problems.push((isGiven ? errorOf : warning)(noSuchName(noun, name, 'model', names), { file }));
  if (variant !== NONE && !variants.includes(variant)) lack('variant', variant, variants, variant === given.variant);
  if (fileCamera !== NONE && cameraNumberOf(cameras, fileCamera) < 0)
    lack('camera', fileCamera, cameras, fileCamera === given.fileCamera);
  if (fileLights && lights === 0)
    problems.push(warning('the model has no lights that shine, so the sun stays', { file }));
  if (fileLights && lights > MOST_LIT)
    problems.push(warning(`only the ${MOST_LIT} strongest of its ${lights} lights are drawn`, { file }));
  return problems;
}
