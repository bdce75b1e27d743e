import {
  chmodSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { StagedOutputs } from '../../src/main/formats/staged-outputs.ts';
import { refusal } from '../support/reading.ts';
import { scratchFolder } from '../support/scratch.ts';

function staging() {
  const folder = scratchFolder();
  const at = (name) => join(folder, name);
  writeFileSync(at('old'), 'earlier');
  return { outputs: new StagedOutputs(), at, names: () => readdirSync(folder, { recursive: true }).sort() };
}

test('outputs take their names together on commit, and scratch space goes', async () => {
  const { outputs, at, names } = staging();
  await outputs.makeFolder(at('made'));
  for (const name of ['old', 'made/new']) {
    const file = await outputs.stage(at(name), 3);
    await file.write(0, Buffer.from('now'));
    await outputs.scratch(file, 10);
  }
  expect(readFileSync(at('old'), 'utf8')).toBe('earlier');
  await outputs.commit();
  await outputs.discard();
  expect(names()).toEqual(['made', join('made/new'), 'old']);
  expect(readFileSync(at('old'), 'utf8')).toBe('now');
});

test('a cancelled commit changes nothing', async () => {
  const { outputs, at, names } = staging();
  await outputs.makeFolder(at('a/b'));
  for (const name of ['old', 'a/b/c']) await outputs.stage(at(name), 0);
  await expect(outputs.commit(AbortSignal.abort())).rejects.toThrow(/abort/);
  await outputs.discard();
  expect(names()).toEqual(['old']);
  expect(readFileSync(at('old'), 'utf8')).toBe('earlier');
});

test("a new folder stays if someone else's file is in it", async () => {
  const { outputs, at, names } = staging();
  await outputs.makeFolder(at('a'));
  writeFileSync(at('a/theirs'), '');
  await outputs.discard();
  expect(names()).toContain(join('a/theirs'));
});

test('folders, and more than the disk holds, are refused', async () => {
  const { outputs, at, names } = staging();
  expect(await refusal(outputs.stage(at('.'), 0))).toMatch(/not a regular file/);
  expect(await refusal(outputs.stage(at('new.png/'), 0))).toMatch(/not a regular file/);
  expect(await refusal(outputs.makeFolder(at('old')))).toMatch(/old: cannot be written/);
  expect(await refusal(outputs.stage(at('huge'), 1e18))).toMatch(/needs 1000000000 GB .* Free some space/);
  await outputs.discard();
  expect(names()).toEqual(['old']);
});

describe.skipIf(process.platform === 'win32')('with links and permissions', () => {
  test.each([linkSync, symlinkSync])('an input is known under another name (%#)', async (link) => {
    const { outputs, at } = staging();
    link(at('old'), at('alias'));
    await outputs.protect([at('old')]);
    expect(await refusal(outputs.stage(at('alias'), 0))).toMatch(/alias: is an input/);
  });

  test('one output is known under two names', async () => {
    const { outputs, at } = staging();
    symlinkSync(at('old'), at('alias'));
    symlinkSync(at('.'), at('here'));
    for (const [first, second] of [
      ['old', 'alias'],
      ['new', 'here/new'],
    ]) {
      await outputs.stage(at(first), 0);
      expect(await refusal(outputs.stage(at(second), 0))).toMatch(/twice/);
    }
    await outputs.discard();
  });

  test('a replaced file keeps its permissions and its symbolic links', async () => {
    const { outputs, at } = staging();
    chmodSync(at('old'), 0o600);
    symlinkSync(at('old'), at('alias'));
    await outputs.stage(at('alias'), 0);
    await outputs.commit();
    expect(statSync(at('old'))).toMatchObject({ size: 0, mode: 0o100600 });
    expect(lstatSync(at('alias')).isSymbolicLink()).toBe(true);
  });

  // Root may write anywhere.
  test.skipIf(process.getuid?.() === 0)('read-only files and folders are refused', async () => {
    const { outputs, at } = staging();
    chmodSync(at('old'), 0o444);
    mkdirSync(at('locked'), 0o555);
    for (const name of ['old', 'locked/new'])
      expect(await refusal(outputs.stage(at(name), 0))).toMatch(/permission denied\. Check its permissions/);
  });
});
