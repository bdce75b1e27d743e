import { existsSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Whether tests that need `what` can run. A miss prints a notice, or fails the run under
 * ECHOFORM_REQUIRE_ALL=1, which `.ci/run` sets.
 */
export function available(what, present) {
  if (present) return true;
  if (process.env.ECHOFORM_REQUIRE_ALL === '1') throw new Error(`These tests need ${what}.`);
  process.stderr.write(`Notice: skipping the tests that need ${what}.\n`);
  return false;
}

/** A path under the third-party test data, which lives beside the checkout. */
export const publicData = (...parts) => join(import.meta.dirname, '../../../shared/data/public', ...parts);

export const hasPublicData = () => available('the public data in ../shared', existsSync(publicData()));
