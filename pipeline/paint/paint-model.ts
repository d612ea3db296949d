import type { Model } from '../../core/model/model.ts';
import { Painter } from '../../core/paint/painter.ts';
import type { Painting } from '../../core/paint/painting.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import type { MapImages } from '../export/map-images.ts';
import { sourcesOf } from './load-sources.ts';

export const painterOf = (model: Model, images: MapImages): Painter => new Painter(model, sourcesOf(model, images));

/** The masks that a recipe asks for, for the commands and the window alike. */
export function paintModel(model: Model, settings: RecipeSettings, images: MapImages): Promise<Painting> {
  return painterOf(model, images).paint(settings);
}
