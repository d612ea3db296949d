import type { Model } from '../../core/model/model.ts';
import type { Painting } from '../../core/paint/painting.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import type { MapImages } from '../export/map-images.ts';

export async function paintModel(model: Model, _settings: RecipeSettings, _images: MapImages): Promise<Painting> {
  return { model, sources: [...model.materials.keys()], coats: [], unmatched: [], warnings: [] };
}
