// Preloaded into Drydock. When the file `ask` appears, each thread collects its garbage and says what it still holds.
const { existsSync, renameSync, writeFileSync } = require('node:fs');
const { isMainThread, threadId } = require('node:worker_threads');

require('node:v8').setFlagsFromString('--expose-gc');
const collect = require('node:vm').runInNewContext('gc');

const folder = process.env.PROBE_FOLDER;
const answer = `${folder}/answer-${threadId}`;

setInterval(() => {
  if (!existsSync(`${folder}/ask`) || existsSync(answer)) return;
  collect();
  collect();
  const { heapUsed, external, rss } = process.memoryUsage();
  const watches = process.getActiveResourcesInfo().filter((kind) => kind === 'FSEventWrap').length;
  writeFileSync(
    `${folder}/draft-${threadId}`,
    JSON.stringify({ held: heapUsed + external, watches, rss, isMainThread }),
  );
  renameSync(`${folder}/draft-${threadId}`, answer);
}, 50).unref();
