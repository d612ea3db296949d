#!/usr/bin/env node
import Module from 'node:module';
import { cacheFolder } from '../../pipeline/files/user-folders.ts';

// Node 20 lacks it. It covers only what is loaded from now on.
const { enableCompileCache } = Module as { enableCompileCache?: (folder: string) => unknown };
enableCompileCache?.(`${cacheFolder()}/compiled`);
void import('./run.ts');
