import { TaskPool } from '../threads/task-pool.ts';
import { Guesses } from './guesses.ts';
import { Listing } from './listing.ts';
import { LiveBake } from './live-bake.ts';
import { LiveJunctions } from './live-junctions.ts';
import { LiveOptimized } from './live-optimized.ts';
import { LivePaint } from './live-paint.ts';
import { LiveScene } from './live-scene.ts';
import { OpenRecipes } from './recipes/open-recipes.ts';
import { SavedMasks } from './saved-masks.ts';
import { StateStore } from './state-store.ts';

/** What is open in a window, and the threads that keep it up to date. The user's actions all work on this. */
export class Session {
  readonly store = new StateStore();
  readonly pool = new TaskPool();
  readonly recipes = new OpenRecipes();
  readonly scene = new LiveScene(this.store, this.pool, { watch: true });
  readonly bake = new LiveBake(this.store, this.pool, this.scene, { isLive: true });
  readonly paint = new LivePaint(this.store, this.pool, this.scene, { isLive: true });
  readonly junctions = new LiveJunctions(this.store, this.pool);
  readonly optimized = new LiveOptimized(this, { isLive: true });
  readonly savedMasks = new SavedMasks(this.store);
  readonly guesses = new Guesses(this.store);
  readonly listing: Listing;

  constructor(root?: string) {
    this.listing = new Listing(this.store, this.pool, this.recipes, root);
    this.store.derive(() => ({ unsaved: this.recipes.unsaved }));
  }

  async close(): Promise<void> {
    this.paint.close();
    await Promise.all([this.optimized, this.bake, this.scene, this.listing, this.pool].map((part) => part.close()));
  }
}
