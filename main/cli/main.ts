#!/usr/bin/env node
import { requireCompiled } from '../../pipeline/files/code-cache.ts';

// It is `run.ts`.
requireCompiled('./commands.js');
