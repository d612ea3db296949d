import { InputError, messageOf } from './diagnostic.ts';

/** A part of Drydock itself cannot be loaded. No work goes on without it, and no file of the user's is at fault. */
export class InstallationError extends Error {}

/** The build ends each `import()` with this. WebAssembly that starts after its module has loaded needs it by hand. */
export function failedToLoad(error: unknown): never {
  if (error instanceof InstallationError) throw error;
  const [reason] = messageOf(error).split('\n');
  throw new InstallationError(
    `Drydock cannot load a part of itself: install it again. Your files are not at fault (${reason})`,
  );
}

/** Starts such a part, whether it throws or rejects. */
export async function loadPart<Part>(load: () => Part | Promise<Part>): Promise<Part> {
  try {
    return await load();
  } catch (error) {
    return failedToLoad(error);
  }
}

/** False for what a reader or a library throws when it trips, which may be put down to a damaged file. */
export function hasKnownCause(error: unknown): boolean {
  return error instanceof InputError || error instanceof InstallationError;
}

/** For a `catch` that goes on without a file. It lets through what is no fault of that file. */
export function onInputError<Result>(goOn: (error: InputError) => Result): (error: unknown) => Result {
  return (error) => {
    if (error instanceof InputError) return goOn(error);
    throw error;
  };
}
