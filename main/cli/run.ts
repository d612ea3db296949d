import { CommanderError } from 'commander';
import { createProgram } from './program.ts';
import { EXIT, reportFailure } from './terminal.ts';

// A reader that stops early, such as `head`, is no error.
process.stdout.on('error', () => process.exit());

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
    else reportFailure(error, 'drydock');
  });
