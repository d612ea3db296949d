#!/usr/bin/env node
import { useCodeCache } from '../../pipeline/code-cache.ts';

useCodeCache();
void import('./run.ts');
