import type { Model } from '../../core/model/model.ts';
import type { DirtBake } from '../../core/paint/dirt/dirt-bake.ts';
import { Painter, type PaintOptions } from '../../core/paint/painter.ts';
import type { Painting } from '../../core/paint/painting.ts';
import type { MaskSettings } from '../../core/recipe/paint-settings.ts';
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
  const bake = await (await import('./bake-dirt.ts')).bakeDirt(model, settings, images.files, control);
  return paintOnDirt(bake, images)(settings);
}

/** Paints the model of a bake, as often as it is called, and adds the dirt. */
export function paintOnDirt(
  bake: DirtBake,
  images: MapImages,
): (settings: MaskSettings, options?: PaintOptions) => Promise<Painting> {
  const painter = painterOf(bake.model, images);
  return async (settings, options) => {
    const { withDirt } = await import('../../core/paint/dirt/with-dirt.ts');
    return withDirt(await painter.paint(settings, options), bake, settings, painter.sourceOf);
  };
}
