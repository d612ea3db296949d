import { serveTasks } from '../../../pipeline/threads/serve-tasks.ts';
import { TASKS } from './tasks.ts';

serveTasks(TASKS);
