// Preloaded into Windows Node: a test's own folders go by the variables that Windows has for them.
const { env } = process;
const onDrive = (path) => `Z:${path}`.replaceAll('/', '\\');

env.USERPROFILE = onDrive(env.TEST_HOME);
env.TEMP = onDrive(env.TEST_TEMP);
for (const name of ['DRYDOCK_DATA', 'XDG_CACHE_HOME']) if (env[name]?.startsWith('/')) env[name] = onDrive(env[name]);
