import {
  chmodSync,
  constants,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { InputError } from '../../core/diagnostic.ts';
import { ancestorsOf, basename, dirname } from '../../core/files/paths.ts';
import { orUndefined } from '../../core/or-undefined.ts';
import { identitiesOf, identityOf, isFolder, statOf } from './disk-files.ts';
import { temporaryPathIn } from './leftovers.ts';
import { isLock, LockedError, patiently } from './locks.ts';
import { hasIntactMark } from './marks.ts';
import { describeSystemError } from './system-error.ts';
import { asOneWrite } from './write-gate.ts';
import { whyForbidden } from './windows-names.ts';

export interface Output {
  path: string;
  /** With its mark, if a later run is to replace it. */
  data: Uint8Array | string;
  /** Named outright by the user, or Drydock's own data. */
  isNamed?: boolean;
  /** Of a file that is not there yet. */
  mode?: number;
}

export interface Guard {
  /** The files that the outputs depend on. Those that are missing do not count. */
  reads?: Iterable<string>;
  /** `identitiesOf` what the whole of a batch reads, so that its many writes need not each look. */
  batchReads?: ReadonlySet<string>;
  /** Replaces foreign files, all or those that are listed, but still none that is read. */
  force?: boolean | string[];
  /** Waits for the disk, which is worth it only for what cannot be made again. */
  flush?: boolean;
}

/** A refusal that `force` overrules. */
export class ForeignFileError extends InputError {
  constructor(readonly files: string[]) {
    const [file, ...others] = files;
    const also = others.length > 0 ? `, and ${others.map((path) => basename(path)).join(', ')} too` : '';
    super(`Drydock did not write this file, or it was changed since: --force overwrites it${also}`, { file });
  }
}

/**
 * Decides and makes every write. The files belong together: none is replaced until all are allowed and on the disk,
 * and then they are in the order given. If one is locked, those before it are put back. Folders are made if need be.
 */
export async function writeOutputs(outputs: Output[], guard?: Guard): Promise<void> {
  writeOutputsSync(outputs, guard);
  // A signal that came meanwhile is heard only when the event loop turns.
  await new Promise(setImmediate);
}

export function writeOutputsSync(outputs: Output[], guard: Guard = {}): void {
  refuseLosses(outputs, guard);
  asOneWrite(() => replaceAll(outputs, guard));
}

function replaceAll(outputs: Output[], { flush }: Guard): void {
  const drafts: { path: string; target: string; draft: string }[] = [];
  const replaced: { path: string; old?: Buffer }[] = [];
  try {
    for (const { path, data, mode } of outputs) {
      blaming(path, () => {
        const old = statOf(path);
        // Windows refuses to make a drive's root, though it is there.
        if (!old && !isFolder(dirname(path))) mkdirSync(dirname(path), { recursive: true });
        const target = old ? realpathSync.native(path) : path;
        const draft = temporaryPathIn(dirname(target));
        drafts.push({ path, target, draft });
        writeFileSync(draft, data, { flag: 'wx', mode, flush });
        if (old) chmodSync(draft, old.mode);
      });
    }
    for (const [at, { path, target, draft }] of drafts.entries()) {
      const mayGoBack = at < drafts.length - 1 && statOf(path);
      const old = mayGoBack ? blaming(path, () => readFileSync(path)) : undefined;
      blaming(path, () => renameSync(draft, target));
      replaced.push({ path, old });
    }
  } catch (error) {
    for (const { draft } of drafts) if (statOf(draft)) rmSync(draft);
    for (const { path, old } of replaced)
      orUndefined(() => (old ? replaceAll([{ path, data: old }], { flush }) : rmSync(path)));
    throw error;
  }
}

function refuseLosses(outputs: Output[], { reads = [], batchReads, force }: Guard): void {
  let ownReads: Set<string> | undefined;
  const foreign: string[] = [];
  for (const { path, data, isNamed } of outputs) {
    const stats = statOf(path);
    const forbidden = stats ? undefined : whyForbidden(path);
    if (forbidden) throw new InputError(`cannot write it: ${forbidden}`, { file: path });
    if (!stats) continue;
    // Renaming over a device or a pipe would destroy it.
    if (!stats.isFile()) throw new InputError('cannot write it: this is not a file', { file: path });
    const identity = identityOf(path);
    const readOld = (): Buffer => blaming(path, () => readFileSync(path));
    if ((ownReads ??= identitiesOf(reads)).has(identity) || batchReads?.has(identity)) {
      // A baked map or a made mask is found with the model's others, but is no input to the next of its kind.
      if ((['bake', 'mask'] as const).some((kind) => hasIntactMark(data, kind) && hasIntactMark(readOld(), kind)))
        continue;
      throw new InputError('the output would overwrite this input: choose another name or folder', { file: path });
    }
    if (isNamed || (Array.isArray(force) ? force.includes(path) : force)) continue;
    const old = readOld();
    if (!hasIntactMark(old) && !old.equals(Buffer.from(data))) foreign.push(path);
  }
  if (foreign.length > 0) throw new ForeignFileError(foreign);
}

const isReadOnly = (path: string): boolean => ((statOf(path)?.mode ?? constants.S_IWUSR) & constants.S_IWUSR) === 0;

function blaming<Result>(path: string, step: () => Result): Result {
  try {
    return patiently(step);
  } catch (error) {
    // Windows refuses to replace a read-only file in the same words as an open one.
    if (isLock(error))
      throw isReadOnly(path)
        ? new InputError('cannot write it: it is read-only', { file: path })
        : new LockedError('write', path);
    const obstacle = ancestorsOf(path).find((folder) => statOf(folder)?.isFile());
    const reason = obstacle === undefined ? describeSystemError(error) : `${obstacle} is a file, not a folder`;
    throw new InputError(`cannot write it: ${reason}`, { file: path });
  }
}
