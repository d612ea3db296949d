import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const TOOLS = join(import.meta.dirname, '../../.cache/windows');
const LIBRARY = 'bcryptprimitives.dll';

/** A new Windows for each run. Its server stays up, which spares each command the seconds of starting it. */
export default function startWine() {
  if (!existsSync(join(TOOLS, LIBRARY))) throw new Error('Run .ci/windows once, to install Wine and Windows Node.');
  const prefix = mkdtempSync(join(tmpdir(), 'drydock-wine-'));
  Object.assign(process.env, {
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
    // Wine reads the names of files in the locale's encoding.
    LC_ALL: 'C.UTF-8',
    WINDOWS_TOOLS: TOOLS,
    DRYDOCK_TEST_NODE: join(import.meta.dirname, 'node'),
  });
  const env = { ...process.env, TMPDIR: prefix };
  const run = (program: string, flag: string) => execFileSync(program, [flag], { env, stdio: 'ignore' });
  run('wineserver', '--persistent=60');
  run('wineboot', '--init');
  copyFileSync(join(TOOLS, LIBRARY), join(prefix, 'drive_c/windows/system32', LIBRARY));
  return () => {
    run('wineserver', '--kill');
    rmSync(prefix, { recursive: true, force: true, maxRetries: 5 });
  };
}
