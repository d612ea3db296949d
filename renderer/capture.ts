import type { CaptureJob } from '../core/content.ts';
import { formatPlace, warning, type Diagnostic } from '../core/diagnostic.ts';
import { noSuchName } from '../core/suggest.ts';
import { sceneBlobs } from './link/blobs.ts';
import { fetchContent } from './viewport/content.ts';
import { snapshot } from './viewport/snapshot.ts';
import { turntableOf, WEBP_QUALITY } from './viewport/turntable.ts';
import { Viewport } from './viewport/viewport.ts';

// The page behind `drydock render`: the window's own viewport, with no grid and no panels.
let viewport: Viewport | undefined;
let frames: Iterator<Promise<HTMLCanvasElement>, undefined>;
const unfinished: Promise<string>[] = [];
let format: 'png' | 'webp';

/** Takes a job as JSON, and starts its first frame. */
async function capture(job: string): Promise<void> {
  const { state, request, nextKeys } = JSON.parse(job) as CaptureJob;
  viewport ??= new Viewport(document.createElement('canvas'));
  viewport.configure(state.settings);
  viewport.modelRig.setAspect(request.width / request.height);
  viewport.fitsClip = request.fitsClip === true;
  viewport.place(await fetchContent(state, sceneBlobs, nextKeys));
  const [refusal] = viewport.objects.flatMap((object) => object?.refusals ?? []);
  if (refusal) throw new Error(`${formatPlace(refusal)}: ${refusal.message}`);
  const { clip } = state.settings;
  const names = viewport.view?.model.clips?.map(({ name }) => name) ?? [];
  if (!viewport.clip && !['0', 'none'].includes(clip)) throw new Error(noSuchName('clip', clip, 'model', names));
  const { turntable } = request;
  frames = turntable ? turntableOf(viewport, request, turntable.frames) : [snapshot(viewport, request)].values();
  format = turntable?.format ?? 'png';
  captureNext();
}

/** Sets the GPU to the next frame, and does not wait for it. */
function captureNext(): void {
  const type = `image/${format}`;
  const { value } = frames.next();
  if (value) unfinished.push(value.then((canvas) => canvas.toDataURL(type, WEBP_QUALITY).split(',')[1]));
}

/** The oldest frame that has not been collected, in base 64. */
async function collect(): Promise<string> {
  const image = await unfinished.shift();
  if (!image) throw new Error('the browser could not make a picture of that size');
  return image;
}

/** A picture alone does not tell what was guessed for an effect, or why it is blank. */
function effectWarnings(): Diagnostic[] {
  return (viewport?.objects ?? []).flatMap((object) => {
    const [guess, file] = [object?.guesser.guess, object?.effect?.loaded.file];
    const isMoot = guess?.startsBlank && viewport?.settings.time !== 0;
    return guess && file && !isMoot ? warning(guess.message, { file }) : [];
  });
}

Object.assign(globalThis, { capture, captureNext, collect, effectWarnings });
