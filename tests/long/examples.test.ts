// Runs every command that the manual or the help gives as an example.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import { expect, onTestFinished, test } from 'vitest';
import { provideAdapter } from '../bake/gpu-driver.ts';
import { COMMANDS, commandsIn, examplesOf, PAGES, tokensOf } from '../cli/manual.ts';
import { NAMED_FILES } from '../cli/named-files.ts';
import { CLI, drydock, REPOSITORY } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { startServer } from '../support/server.ts';

const LINES = new Set([
  ...PAGES.flatMap((page) => tokensOf(page, 'code')).flatMap(({ text }) => commandsIn(text)),
  ...COMMANDS.flatMap(examplesOf),
]);

/** Gives the problems of what the window shows. */
async function view(args: string[], folder: string) {
  const server = await startServer(args, folder);
  onTestFinished(server.stop);
  const { diagnostics } = await server.stateWhen(
    (state) =>
      state.diagnostics.length > 0 || (state.model && (state.objects?.[0]?.effect || !args.includes('--effect'))),
  );
  return diagnostics;
}

/** Gives what it has said by the time that it waits for changes. */
async function watch(args: string[], folder: string) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: folder });
  const ended = once(child, 'close');
  let said = '';
  child.stderr.on('data', (text: Buffer) => {
    said += text.toString();
    if (said.includes('Watching')) child.kill();
  });
  await ended;
  return said;
}

test.each([...LINES])('%s', async (line) => {
  const folder = tempFolder(NAMED_FILES);
  if (line.includes('assets/')) cpSync(join(REPOSITORY, 'assets'), join(folder, 'assets'), { recursive: true });
  if (line.includes('--device gpu')) await provideAdapter();
  const args = parseArgsStringToArgv(line).slice(1);
  const isOther = (name: string) => name !== 'view' && COMMANDS[0].commands.some((each) => each.name() === name);

  if (args.includes('--watch')) {
    expect(await watch(args, folder)).toMatch(/^(?!.*(error|warning):).*Watching/s);
  } else if (isOther(args[0]) || args.some((arg) => /^(help|--help|--version|--self-test)$/.test(arg))) {
    const { status, stderr } = await drydock(args, folder);
    expect(status, stderr).toBe(0);
  } else {
    expect(await view(args[0] === 'view' ? args.slice(1) : args, folder)).toEqual([]);
  }
});
