/** `amplitude * exp(j 2 pi (firstCycles + s * stepCycles))` at sample `s`. */
export interface Tone {
  amplitude: number;
  firstCycles: number;
  stepCycles: number;
}

/** The recurrence's error grows at worst as the square of its length: about 1e-10 over this many samples. */
const RUN_SAMPLES = 1024;
const SILENCE: Tone = { amplitude: 0, firstCycles: 0, stepCycles: 0 };

function valueAt({ amplitude, firstCycles, stepCycles }: Tone, sample: number): [re: number, im: number] {
  const cycles = firstCycles + sample * stepCycles;
  const angleRad = 2 * Math.PI * (cycles - Math.round(cycles));
  return [amplitude * Math.cos(angleRad), amplitude * Math.sin(angleRad)];
}

/**
 * Any sinusoid obeys `x[s + 1] = 2 cos(step) x[s] - x[s - 1]`, which costs one multiplication a part. Two tones
 * at once give the processor four independent chains to overlap, and still fit its registers.
 */
function addPair(a: Tone, b: Tone, parts: Float64Array, start: number, end: number): void {
  const aFactor = 2 * Math.cos(2 * Math.PI * a.stepCycles);
  const bFactor = 2 * Math.cos(2 * Math.PI * b.stepCycles);
  let [aReEven, aImEven] = valueAt(a, start);
  let [bReEven, bImEven] = valueAt(b, start);
  let [aReOdd, aImOdd] = valueAt(a, start - 1);
  let [bReOdd, bImOdd] = valueAt(b, start - 1);
  // Two samples a turn, so that the even and odd values leapfrog and none is copied.
  for (let i = 2 * start; i < 2 * end; i += 4) {
    parts[i] += aReEven + bReEven;
    parts[i + 1] += aImEven + bImEven;
    if (i + 2 === 2 * end) break;
    aReOdd = aFactor * aReEven - aReOdd;
    aImOdd = aFactor * aImEven - aImOdd;
    bReOdd = bFactor * bReEven - bReOdd;
    bImOdd = bFactor * bImEven - bImOdd;
    parts[i + 2] += aReOdd + bReOdd;
    parts[i + 3] += aImOdd + bImOdd;
    aReEven = aFactor * aReOdd - aReEven;
    aImEven = aFactor * aImOdd - aImEven;
    bReEven = bFactor * bReOdd - bReEven;
    bImEven = bFactor * bImOdd - bImEven;
  }
}

/** Adds `tones` to interleaved complex samples. */
export function addTones(tones: readonly Tone[], parts: Float64Array): void {
  const samples = parts.length / 2;
  for (let start = 0; start < samples; start += RUN_SAMPLES) {
    const end = Math.min(start + RUN_SAMPLES, samples);
    for (let t = 0; t < tones.length; t += 2)
      addPair(tones[t], tones.at(t + 1) ?? SILENCE, parts, start, end);
  }
}
