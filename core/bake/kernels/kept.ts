// The casters and their tree come first in memory, so that the next pass can keep them and clear the rest.

import './tree-build';
import { shared } from './memory';

export const keptBytes = shared(0, 0);
