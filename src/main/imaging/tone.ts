// An amplitude is held as a 16-bit level: the exponent and first 8 mantissa bits of its float32. That is a logarithmic
// scale with steps under 0.04 dB, and costs no logarithm.
const LEVELS = 2 ** 16;
const LEVEL_SHIFT = 15;

/** The S-curve's height, from 0 to 1, at the scene's typical amplitude. */
const TYPICAL_HEIGHT = 1 / 3;
/** Its steepness. At 1.25, 10 dB below typical is 0.11, and 20 dB above is 0.9. */
const CONTRAST = 1.25;
/** The share of greys spread evenly over the decibels from typical to the peak, where the S-curve is flat. */
const HIGHLIGHT_SHARE = 0.12;
/** A scene with no bright target spreads them over this much instead, so its speckle is not whitened. */
const LEAST_HIGHLIGHT_DB = 30;
/** The share of pixels that count as bright targets, and do not set the exposure. */
const BRIGHT_SHARE = 0.01;
/**
 * The typical amplitude is at least this share of the RMS. Only where a few targets hold nearly all the energy does
 * that matter, and there the other pixels are their sidelobes.
 */
const LEAST_SHARE_OF_RMS = 0.25;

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
    const pixels = counts.reduce((sum, count) => sum + count, 0);
    const wanted = (1 - BRIGHT_SHARE) * pixels;
    let [counted, total] = [0, 0];
    for (let level = 1; counted < wanted; level++) {
      counted += counts[level];
      total += counts[level] * amplitudes[level];
    }
    if (counted === 0) return new Uint8Array(LEVELS);
    const peak = amplitudes[counts.findLastIndex((count) => count > 0)];
    const energy = counts.reduce(
      (sum, count, level) => (count > 0 ? sum + count * amplitudes[level] ** 2 : sum),
      0,
    );
    const typical = Math.max(total / counted, LEAST_SHARE_OF_RMS * Math.sqrt(energy / pixels));
    const highlightDb = Math.max(LEAST_HIGHLIGHT_DB, 20 * Math.log10(peak / typical));
    return Uint8Array.from(amplitudes, (amplitude) => {
      const body = 1 / (1 + (1 / TYPICAL_HEIGHT - 1) * (typical / amplitude) ** CONTRAST);
      const highlight = Math.min(1, Math.max(0, (20 * Math.log10(amplitude / typical)) / highlightDb));
      return Math.round(255 * ((1 - HIGHLIGHT_SHARE) * body + HIGHLIGHT_SHARE * highlight));
    });
  }
}
