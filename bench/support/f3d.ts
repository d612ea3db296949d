import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** F3D needs a display. All its runs share this one, whose start is not timed. */
export async function withDisplay<Result>(work: () => Promise<Result> | Result): Promise<Result> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1200x24', '-nolisten', 'tcp', '-noreset']);
  try {
    const [number] = (await once(server.stdout, 'data')) as [Buffer];
    process.env.DISPLAY = `:${number.toString().trim()}`;
    return await work();
  } finally {
    delete process.env.DISPLAY;
    server.kill();
  }
}

/** `--dry-run` leaves out its configuration file, which would add a grid, ambient occlusion and more. */
export function f3dCommand(model: string, picture: string, [width, height]: number[]): string[] {
  return ['f3d', model, '--dry-run', '--quiet', `--resolution=${width},${height}`, `--output=${picture}`];
}
