import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { ROOT } from '../support/command-line.ts';

// The sample files do not exist, so they have no type information.
const eslint = new ESLint({ cwd: ROOT, overrideConfig: typescript.configs.disableTypeChecked });

/** The rules broken by importing `path` from `file`, statically and then dynamically. */
async function brokenRules(file, path) {
  const [{ messages }] = await eslint.lintText(`import '${path}';\nawait import('${path}');\n`, {
    filePath: `src/${file}`,
  });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['main/jobs/a.ts', '../cli/run.ts'],
  ['main/jobs/a.ts', './../queue/supervise.ts'],
  ['main/jobs/a.ts', '#root/src/main/cli/run.ts'],
  ['main/formats/cphd/a.ts', '../../formation/plan.ts'],
  ['main/compute/gpu/a.ts', '../../formats/collect.ts'],
  ['main/cli/a.ts', 'electron'],
  ['main/cli/a.ts', '../../renderer/app.ts'],
  ['main/shell/a.ts', '../jobs/run.ts'],
  ['preload/a.ts', '../main/shell/window.ts'],
  ['renderer/viewer/a.ts', '../../main/imaging/tone.ts'],
  ['shared/jobs/a.ts', '../../main/jobs/run.ts'],
  ['shared/a.ts', 'node:fs'],
])('%s may not import %s', async (file, path) => {
  expect(await brokenRules(file, path)).toEqual(['no-restricted-imports', 'no-restricted-syntax']);
});

test.each([
  ['main/cli/a.ts', '../queue/supervise.ts'],
  ['main/formats/cphd/a.ts', '../byte-source.ts'],
  ['main/compute/a.ts', '../../shared/jobs/form.ts'],
  ['main/shell/a.ts', 'electron'],
  ['renderer/viewer/a.ts', '../queue/list.ts'],
  ['renderer/viewer/a.ts', '../../shared/jobs/job.ts'],
])('%s may import %s', async (file, path) => {
  expect(await brokenRules(file, path)).toEqual([]);
});
