import { expect, test } from 'vitest';
import { createLocalFft } from '../../src/main/compute/cpu/local-fft.ts';
import { smoothLength } from '../../src/main/compute/fft-plan.ts';
import { seeded } from '../support/earth.ts';
import { ratioDb } from '../support/oracle.ts';

function dft(row) {
  const length = row.length / 2;
  return Array.from({ length }, (_, n) => {
    const sum = [0, 0];
    for (let k = 0; k < length; k++) {
      const angle = (2 * Math.PI * ((n * k) % length)) / length;
      sum[0] += row[2 * k] * Math.cos(angle) - row[2 * k + 1] * Math.sin(angle);
      sum[1] += row[2 * k] * Math.sin(angle) + row[2 * k + 1] * Math.cos(angle);
    }
    return sum;
  }).flat();
}

test.each([1, 2, 3, 4, 5, 6, 8, 15, 16, 50, 81, 120, 125, 512, 900])(
  'an FFT of %i points is the DFT',
  async (length) => {
    const random = seeded(length);
    const rows = Array.from({ length: 5 }, () =>
      Array.from({ length: 2 * length }, () => Math.fround(random() - 0.5)),
    );
    const values = Float32Array.from(rows.flat());
    (await createLocalFft(length))(values);
    // float32 rounds at 144 dB, a few times in each pass.
    expect(ratioDb(rows.flatMap(dft), values)).toBeGreaterThan(130);
  },
);

test('FFT lengths are the shortest with no factor above 5', () => {
  const smooth = (n) => n === 1 || [2, 3, 5].some((factor) => n % factor === 0 && smooth(n / factor));
  for (let least = 1, next = 1; least < 3000; least++) {
    while (next < least || !smooth(next)) next++;
    expect(smoothLength(least)).toBe(next);
  }
});
