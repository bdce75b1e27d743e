// An amplitude is held as a 16-bit level: the exponent and first 8 mantissa bits of its float32. That is a logarithmic
// scale with steps under 0.04 dB, and costs no logarithm.
const LEVELS = 2 ** 16;
const LEVEL_SHIFT = 15;

/** The grey, from 0 to 1, of the scene's typical amplitude. */
const TYPICAL_GREY = 0.3;
/** The curve's steepness. At 1.25, 10 dB below typical is 0.09, and 20 dB above is 0.88. */
const CONTRAST = 1.25;
/** The share of pixels that count as bright targets, and do not set the exposure. */
const BRIGHT_SHARE = 0.01;
/** In a scene of targets over nothing, the typical amplitude is taken to be no further than this below the peak. */
const DEEPEST_DB = 70;

/** Gathers the amplitudes of an image, part by part, and then chooses how to show them. */
export class ToneMeter {
  readonly #histogram = new Float64Array(LEVELS);

  /** Counts interleaved complex pixels, and returns their levels. */
  measure(pixels: Float32Array): Uint16Array {
    const amplitudes = new Float32Array(pixels.length / 2);
    for (let i = 0; i < amplitudes.length; i++)
      amplitudes[i] = Math.sqrt(pixels[2 * i] * pixels[2 * i] + pixels[2 * i + 1] * pixels[2 * i + 1]);
    const bits = new Uint32Array(amplitudes.buffer);
    const levels = new Uint16Array(bits.length);
    for (let i = 0; i < bits.length; i++) this.#histogram[(levels[i] = bits[i] >>> LEVEL_SHIFT)]++;
    return levels;
  }

  /**
   * The grey of each level: an S-curve in decibels about the mean amplitude. It clips nothing, so shadows stay dark
   * and bright structures keep their shape. Empty pixels are black and do not count.
   */
  curve(): Uint8Array {
    const amplitudes = new Float32Array(
      Uint32Array.from({ length: LEVELS }, (_, level) => level << LEVEL_SHIFT).buffer,
    );
    const counts = this.#histogram.with(0, 0);
    const wanted = (1 - BRIGHT_SHARE) * counts.reduce((sum, count) => sum + count, 0);
    let [counted, total] = [0, 0];
    for (let level = 1; counted < wanted; level++) {
      counted += counts[level];
      total += counts[level] * amplitudes[level];
    }
    if (counted === 0) return new Uint8Array(LEVELS);
    const peak = amplitudes[counts.findLastIndex((count) => count > 0)];
    const typical = Math.max(total / counted, peak * 10 ** (-DEEPEST_DB / 20));
    return Uint8Array.from(amplitudes, (amplitude) =>
      Math.round(255 / (1 + (1 / TYPICAL_GREY - 1) * (typical / amplitude) ** CONTRAST)),
    );
  }
}
