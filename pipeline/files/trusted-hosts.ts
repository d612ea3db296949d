import * as z from 'zod/mini';
import { hostOf } from '../../core/files/paths.ts';
import { readData, storeData } from './data-file.ts';

// The machines whose shares the user has picked files on. A recipe from anyone else may name no other.

const FILE = 'hosts.json';

const readHosts = (): string[] => readData(FILE, z.array(z.string())) ?? [];

export const isTrusted = (host: string): boolean => readHosts().includes(host);

export function trustHostsOf(paths: string[]): void {
  const added = paths.flatMap((path) => hostOf(path) ?? []).filter((host) => !isTrusted(host));
  if (added.length > 0) storeData(FILE, [...new Set([...readHosts(), ...added])]);
}
