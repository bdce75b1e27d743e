import { apart, C, DEGREE, inner, plus } from './earth.ts';

// The definition of an image, sample by sample in float64. It shares no code with src.

export const sincOf = (x) => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

const WINDOWS = {
  none: () => 1,
  hamming: (u) => 0.54 + 0.46 * Math.cos(Math.PI * u),
  hann: (u) => Math.cos((Math.PI * u) / 2) ** 2,
};

function weightsOf(window, count) {
  const weights = Array.from({ length: count }, (_, i) => WINDOWS[window]((2 * i + 1) / count - 1));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

export function delayOf({ TxPos, RcvPos, RcvVel, SRPPos, aFDOP }, point) {
  const tau = (apart(TxPos, point) - apart(TxPos, SRPPos) + apart(RcvPos, point) - apart(RcvPos, SRPPos)) / C;
  if (aFDOP === 0) return tau;
  return tau * (1 + inner(RcvVel, plus(RcvPos, point, -1)) / apart(RcvPos, point) / C) * (1 + aFDOP);
}

export function referenceTimeOf({ TxTime, RcvTime, TxPos, RcvPos, SRPPos }) {
  const [out, back] = [apart(TxPos, SRPPos), apart(RcvPos, SRPPos)];
  return TxTime + ((RcvTime - TxTime) * out) / (out + back);
}

export const bandOf = ({ FX1, FX2, SC0, SCSS }) =>
  [FX1, FX2].map((hertz) => Math.round((hertz - SC0) / SCSS));

const turned = ([re, im], turns) => {
  const [cos, sin] = [Math.cos(2 * Math.PI * turns), Math.sin(2 * Math.PI * turns)];
  return [re * cos - im * sin, re * sin + im * cos];
};

function frequencySum(vector, tau, sgn, weights) {
  const { SC0, SCSS, samples } = vector;
  const [first, last] = bandOf(vector);
  const [stepRe, stepIm] = turned([1, 0], -sgn * SCSS * tau);
  let [re, im] = [0, 0];
  for (let s = last; s >= first; s--) {
    const next = re * stepRe - im * stepIm + weights[s - first] * samples[2 * s];
    im = re * stepIm + im * stepRe + weights[s - first] * samples[2 * s + 1];
    re = next;
  }
  return turned([re, im], -sgn * (SC0 + first * SCSS) * tau);
}

function delaySum({ SC0, SCSS, FX1, FX2, samples }, tau, sgn) {
  let [re, im] = [0, 0];
  for (let s = 0; 2 * s < samples.length; s++) {
    const weight = sincOf((tau - SC0) / SCSS - s);
    re += weight * samples[2 * s];
    im += weight * samples[2 * s + 1];
  }
  return turned([re, im], (-sgn * (FX1 + FX2) * tau) / 2);
}

/** The image of a modelled collect at ECEF `points`, as real and imaginary parts. TOA takes no window. */
export function oracleImage({ vectors, domain, sgn, dwellAt }, points, window = 'none') {
  const usable = vectors.filter(
    ({ SIGNAL, TxPos, RcvPos, SRPPos }) =>
      SIGNAL === 1 && [TxPos, RcvPos, SRPPos].flat().every(Number.isFinite),
  );
  const known = new Map();
  const weights = (count) => known.get(count) ?? known.set(count, weightsOf(window, count)).get(count);
  return points.flatMap((point) => {
    const [fromS, toS] = dwellAt?.(point) ?? [-Infinity, Infinity];
    const aperture = usable.filter((each) => referenceTimeOf(each) >= fromS && referenceTimeOf(each) <= toS);
    const sum = [0, 0];
    aperture.forEach((vector, number) => {
      const tau = delayOf(vector, point);
      if (tau < vector.TOA1 || tau > vector.TOA2) return;
      const [first, last] = bandOf(vector);
      const echo =
        domain === 'TOA'
          ? delaySum(vector, tau, sgn)
          : frequencySum(vector, tau, sgn, weights(last - first + 1));
      for (const part of [0, 1]) sum[part] += weights(aperture.length)[number] * vector.AmpSF * echo[part];
    });
    return sum;
  });
}

/** The plain sum of range profiles at `voxels`, as real and imaginary parts. */
export function oracleProfileSum({ profiles, positions, rangesM, carrierHz, binM }, voxels) {
  return voxels.flatMap((voxel) => {
    const sum = [0, 0];
    profiles.forEach((profile, pulse) => {
      const bins = profile.length / 2;
      const changeM = apart(voxel, positions[pulse]) - (rangesM[pulse] ?? rangesM[0]);
      const bin = changeM / binM + Math.floor(bins / 2);
      if (bin < 0 || bin > bins - 1) return;
      const near = Math.min(Math.floor(bin), bins - 2);
      const value = [0, 1].map(
        (part) => profile[2 * near + part] * (near + 1 - bin) + profile[2 * near + 2 + part] * (bin - near),
      );
      turned(value, (2 * carrierHz * changeM) / C).forEach((each, part) => (sum[part] += each));
    });
    return sum;
  });
}

/** East and north of pixel `[row, col]`. */
export function pixelAt({ size: [width, height], spacing, center = [0, 0], bearingDeg = 0 }, [row, col]) {
  const [right, top] = [(col - (width - 1) / 2) * spacing, ((height - 1) / 2 - row) * spacing];
  const [sin, cos] = [Math.sin(bearingDeg * DEGREE), Math.cos(bearingDeg * DEGREE)];
  return [center[0] + right * cos + top * sin, center[1] - right * sin + top * cos, center[2] ?? 0];
}

export function ratioDb(reference, values) {
  if (reference.length !== values.length) throw new Error('The images differ in size.');
  let [signal, error] = [0, 0];
  for (let i = 0; i < reference.length; i++) {
    signal += reference[i] ** 2;
    error += (values[i] - reference[i]) ** 2;
  }
  return 10 * Math.log10(signal / error);
}
