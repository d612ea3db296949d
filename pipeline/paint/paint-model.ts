import type { Model } from '../../core/model/model.ts';
import { Painter } from '../../core/paint/painter.ts';
import type { Painting } from '../../core/paint/painting.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import type { MapImages } from '../export/map-images.ts';
import type { DirtControl } from './bake-dirt.ts';
import { sourcesOf } from './load-sources.ts';

export const painterOf = (model: Model, images: MapImages): Painter => new Painter(model, sourcesOf(model, images));

/** The masks that a recipe asks for, for the commands and the window alike. */
export async function paintModel(
  model: Model,
  settings: RecipeSettings,
  images: MapImages,
  control?: DirtControl,
): Promise<Painting> {
  if (!settings.autoDirt) return painterOf(model, images).paint(settings);
  const [{ bakeDirt }, { withDirt }] = await Promise.all([
    import('./bake-dirt.ts'),
    import('../../core/paint/dirt.ts'),
  ]);
  const bake = await bakeDirt(model, settings, images.files, control);
  const painter = painterOf(bake.model, images);
  return withDirt(await painter.paint(settings), bake, settings, painter.sourceOf);
}
