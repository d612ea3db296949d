import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';

/** The Node that runs Drydock. `npm run test:windows` names one that goes through Wine. */
export const NODE = process.env.DRYDOCK_TEST_NODE ?? process.execPath;

/** Wine has this machine's files on a drive. */
const DRIVE = NODE === process.execPath ? '' : 'Z:';

/** What Drydock said, with the paths by which a test knows the same files. */
export const fromDrydock = (text: string) => text.replaceAll(`${DRIVE}/`, '/');

/** The tests' own files are in the first, and the samples in the second. */
const PLACES = [`${tmpdir()}/`, fileURLToPath(new URL('../..', import.meta.url))];

/** What a test says, with the paths by which Drydock knows the same files. */
export const toDrydock = (text: string) =>
  text.replace(/(?<=^|["=])(?=\/)/g, (_, at: number) => (PLACES.some((top) => text.startsWith(top, at)) ? DRIVE : ''));
