import { requireCompiled } from '../files/code-cache.ts';

requireCompiled('./take-jobs.js');
