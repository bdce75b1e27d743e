/** The butterflies that both back ends have, in the order they are tried. */
const RADICES = [4, 2, 3, 5];

/** The shortest length of the form 2^a 3^b 5^c that is `atLeast` or more. */
export function smoothLength(atLeast: number): number {
  let best = Infinity;
  for (let fives = 1; fives < 5 * atLeast; fives *= 5) {
    for (let odd = fives; odd < 3 * atLeast; odd *= 3) {
      let length = odd;
      while (length < atLeast) length *= 2;
      best = Math.min(best, length);
    }
  }
  return best;
}

/** The radix of each pass of a transform, first pass first. */
export function radicesOf(length: number): number[] {
  const radices: number[] = [];
  let rest = length;
  for (const radix of RADICES) {
    for (; rest > 1 && rest % radix === 0; rest /= radix) radices.push(radix);
  }
  if (rest !== 1) throw new RangeError(`FFT length ${length} is not of the form 2^a 3^b 5^c`);
  return radices;
}

/**
 * The twiddle factors of every pass in turn, as real and imaginary parts. A pass that joins `radix` transforms
 * of `span` points has `exp(+j 2 pi k r / (span radix))` for each `k < span` and, within that, `0 < r < radix`.
 * Its factors start at pair `span - 1`, because the passes before it hold that many.
 */
export function twiddlesOf(length: number): Float64Array {
  const twiddles = new Float64Array(2 * Math.max(length - 1, 1));
  let span = 1;
  let next = 0;
  for (const radix of radicesOf(length)) {
    for (let k = 0; k < span; k++) {
      for (let r = 1; r < radix; r++) {
        const angle = (2 * Math.PI * k * r) / (span * radix);
        twiddles[next++] = Math.cos(angle);
        twiddles[next++] = Math.sin(angle);
      }
    }
    span *= radix;
  }
  return twiddles;
}
