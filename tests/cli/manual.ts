// The pages of the manual, and the commands that they and the help give as examples.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { marked, type Token } from 'marked';
import { createProgram } from '../../main/cli/program.ts';
import { REPOSITORY } from '../support/cli.ts';

const pagesIn = (folder: string) =>
  readdirSync(join(REPOSITORY, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));
export const PAGES = [...pagesIn('.'), ...pagesIn('docs')];

export function tokensOf<Type extends Token['type']>(page: string, ...types: Type[]) {
  const found: Token[] = [];
  void marked.walkTokens(marked.lexer(readFileSync(join(REPOSITORY, page), 'utf8')), (token) => void found.push(token));
  return found.filter((token): token is Extract<Token, { type: Type }> => types.includes(token.type as Type));
}

/** With the variables of a Make or Ninja rule filled in. */
export function commandsIn(code: string) {
  const filled = code
    .replace(/\\\n\s*/g, '')
    .replace(/\$in\b|\$</g, 'art/ship.ase')
    .replace(/\$out\b|\$@/g, 'build/ship.glb');
  return [...filled.matchAll(/^\s*(?:command = |npx |\$ )?(drydock\b.*?)(?:\s+# .*)?$/gm)].map(([, line]) => line);
}

export function examplesOf(command: Command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return commandsIn(help.split(/^Examples?:$/m)[1] ?? '');
}

const withDescendants = (command: Command): Command[] => [command, ...command.commands.flatMap(withDescendants)];
export const COMMANDS = withDescendants(createProgram());
