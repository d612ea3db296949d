/** Runs a script in the window's page, and gives its value. */
export type Evaluate = (script: string) => Promise<unknown>;

export interface Frame {
  revision?: string;
  middle: number[];
  corner: number[];
}

/** The function travels as source text, so it must stand alone, as those below do. */
export function callInPage<Result>(evaluate: Evaluate, work: () => Result): Promise<Result> {
  return evaluate(`(${String(work)})()`) as Promise<Result>;
}

export function hasWebGl(): boolean {
  return document.createElement('canvas').getContext('webgl2') !== null;
}

export function lastFrame(): Frame | undefined {
  const canvas = document.querySelector<HTMLCanvasElement>('canvas[data-revision]');
  const reader = new OffscreenCanvas(1, 1).getContext('2d');
  if (!canvas || !reader) return undefined;
  const [middle, corner] = [0.5, 0].map((share) => {
    reader.drawImage(canvas, Math.floor(share * canvas.width), Math.floor(share * canvas.height), 1, 1, 0, 0, 1, 1);
    return Array.from(reader.getImageData(0, 0, 1, 1).data.subarray(0, 3));
  });
  return { revision: canvas.dataset.revision, middle, corner };
}

export function pressBakeKey(): void {
  dispatchEvent(new KeyboardEvent('keydown', { key: 'b', ctrlKey: true }));
}
