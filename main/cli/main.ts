#!/usr/bin/env node
import Module from 'node:module';
import { cachePath } from '../../pipeline/files/places.ts';

// Node 20 lacks it. It covers only what is loaded from now on.
const { enableCompileCache } = Module as { enableCompileCache?: (folder: string) => unknown };
enableCompileCache?.(cachePath('compiled'));
void import('./run.ts');
