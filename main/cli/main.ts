#!/usr/bin/env node
import Module from 'node:module';
import { join } from 'node:path';
import envPaths from 'env-paths';

// Node 20 lacks it. It covers only what is loaded from now on.
const { enableCompileCache } = Module as { enableCompileCache?: (folder: string) => unknown };
enableCompileCache?.(join(envPaths('drydock', { suffix: '' }).cache, 'compiled'));
void import('./run.ts');
