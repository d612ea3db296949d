// Preloaded into Windows Node: a test's own folders go by the variables that Windows has for them.
const { env } = process;
const onDrive = (path) => `Z:${path}`.replaceAll('/', '\\');

env.USERPROFILE = onDrive(env.TEST_HOME);
env.TEMP = onDrive(env.TEST_TEMP);
env.LOCALAPPDATA = onDrive(env.TEST_CACHE);
if (env.DRYDOCK_DATA?.startsWith('/')) env.DRYDOCK_DATA = onDrive(env.DRYDOCK_DATA);
