import { apart, C, DEGREE, frameAt, inner, placeOf, plus, seeded } from './earth.ts';
import { bandOf, delayOf, referenceTimeOf, sincOf } from './oracle.ts';

// One channel of a made-up collect, with any mix of CPHD's features. cphd-writer.ts stores it.

export const PLATFORMS = {
  orbit: { rangeM: 770_000, speedMps: 7500, carrierHz: 9.6e9, resolutionM: 1, wanderM: 0 },
  air: { rangeM: 11_000, speedMps: 120, carrierHz: 9.6e9, resolutionM: 0.5, wanderM: 0.5 },
  drone: { rangeM: 160, speedMps: 8, carrierHz: 5.8e9, resolutionM: 0.25, wanderM: 0.15 },
};
const GRAZE = 38 * DEGREE;
/** The speed of the beam's footprint, as a share of the platform's. */
const SLIDES = { STRIPMAP: 1, 'DYNAMIC STRIPMAP': 0.4 };

const DEFAULTS = {
  id: 'HH',
  seed: 1,
  platform: 'orbit',
  mode: 'SPOTLIGHT',
  domain: 'FX',
  format: 'CF8',
  sgn: -1,
  pulses: 48,
  samples: 64,
  place: [33.64, -84.43, 290],
  /** From the scene to the radar. */
  lookDeg: 100,
  squintDeg: 0,
  /** `Planar` or `HAE`, and the turn of its axes from east and north. */
  surface: 'Planar',
  axesDeg: 0,
  areaHalfM: [20, 15],
  /** East and north of the ground that the swath and the beam follow. The SRP stays about the IARP. */
  sceneM: [0, 0],
  /** The swath's share of the delays that the sampling holds. */
  swath: 0.8,
  /** Samples before and after the band, which hold junk. */
  margins: [0, 0],
  /** Each `{ enuM, amplitude, phaseRad }`. Without any, the samples are noise. */
  targets: undefined,
  /** Of a full circle about the scene, flown in place of a straight track. */
  arcDeg: 0,
  ...{ bistatic: false, ampSF: false, agile: false, doppler: false, gaps: false },
};

function imageArea({ surface, axesDeg }, frame) {
  const [cos, sin] = [Math.cos(axesDeg * DEGREE), Math.sin(axesDeg * DEGREE)];
  const axes = [
    [cos, sin],
    [-sin, cos],
  ];
  const toAreaM = (point) => {
    let enu = frame.enuOf(point);
    if (surface === 'HAE') {
      const [lat, lon] = placeOf(point);
      const [perNorth, perEast] = frame.radiansOf([1, 1]);
      const eastDeg = ((lon - frame.place[1] + 540) % 360) - 180;
      enu = [(eastDeg * DEGREE) / perEast, ((lat - frame.place[0]) * DEGREE) / perNorth];
    }
    return axes.map((axis) => axis[0] * enu[0] + axis[1] * enu[1]);
  };
  return { axes, toAreaM };
}

function echoes(model, vector, targets) {
  const { SC0, SCSS, FX1, FX2 } = vector;
  const values = new Float64Array(2 * model.samples);
  for (const { point, amplitude, phaseRad } of targets) {
    const tau = delayOf(vector, point);
    if (tau < vector.TOA1 || tau > vector.TOA2) continue;
    for (let s = 0; s < model.samples; s++) {
      const [size, hertz] =
        model.domain === 'FX'
          ? [amplitude, SC0 + s * SCSS]
          : [amplitude * sincOf((FX2 - FX1) * (SC0 + s * SCSS - tau)), (FX1 + FX2) / 2];
      values[2 * s] += size * Math.cos(phaseRad + 2 * Math.PI * model.sgn * hertz * tau);
      values[2 * s + 1] += size * Math.sin(phaseRad + 2 * Math.PI * model.sgn * hertz * tau);
    }
  }
  return values;
}

/** White over the band. */
function noise({ domain, samples }, { SCSS, FX1, FX2 }, random) {
  const white = Float64Array.from({ length: 2 * samples }, () => 2 * random() - 1);
  if (domain === 'FX') return white;
  return white.map((_, i) => {
    let sum = 0;
    for (let s = 0; s < samples; s++)
      sum += white[2 * s + (i & 1)] * sincOf((FX2 - FX1) * SCSS * ((i >> 1) - s));
    return sum;
  });
}

/** Gives a vector the samples that a file of that format would hold. */
function store(model, vector, values, random) {
  const full = { CI2: 127, CI4: 32_767, CF8: 1 }[model.format];
  const peak = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);
  if (model.ampSF) vector.AmpSF = (peak / full) * (1 + random());
  const gain = model.ampSF ? 1 / vector.AmpSF : model.format === 'CF8' ? 1 : full / peak;
  const [first, last] = model.domain === 'FX' ? bandOf(vector) : [0, Infinity];
  const junk = () => (model.format === 'CF8' ? [NaN, 1e30, -Infinity][Math.floor(3 * random())] : full);
  vector.samples = values.map((value, i) => {
    if (vector.SIGNAL !== 1 || i >> 1 < first || i >> 1 > last) return junk();
    return model.format === 'CF8' ? Math.fround(value * gain) : Math.round(value * gain);
  });
}

export function modelCollect(features = {}) {
  const model = { ...DEFAULTS, ...PLATFORMS[features.platform ?? DEFAULTS.platform], ...features };
  const { rangeM, speedMps, carrierHz, resolutionM, wanderM, pulses, samples, margins, sceneM } = model;
  const random = seeded(model.seed);
  const vary = (share) => (model.agile ? 1 + share * (2 * random() - 1) : 1);
  const frame = frameAt(model.place);
  const level = (deg) => [Math.sin(deg * DEGREE), Math.cos(deg * DEGREE), 0];
  const stand = (deg, distanceM) =>
    plus([...sceneM, distanceM * Math.sin(GRAZE)], level(deg), distanceM * Math.cos(GRAZE));
  const ahead = level(model.lookDeg + 90 + model.squintDeg);
  const slide = SLIDES[model.mode] ?? 0;
  const dwellS = (rangeM * C) / (2 * carrierHz * resolutionM * speedMps);
  const durationS = slide ? 1.37 * dwellS + (2 * model.areaHalfM[0]) / (slide * speedMps) : dwellS;
  const middleS = durationS / 2;
  const flown = (timeS) => {
    const share = timeS / durationS;
    const planned = model.arcDeg
      ? stand(model.lookDeg + model.arcDeg * (share - 0.5), rangeM)
      : plus(stand(model.lookDeg, rangeM), ahead, speedMps * (timeS - middleS));
    return frame.point(
      plus(planned, [Math.sin(23 * share), Math.cos(31 * share), Math.sin(47 * share)], wanderM),
    );
  };
  const receiver = (timeS) =>
    model.bistatic
      ? frame.point(
          plus(stand(model.lookDeg + 35, Math.min(9000, 0.7 * rangeM)), ahead, 5 * (timeS - middleS)),
        )
      : flown(timeS);

  const area = imageArea(model, frame);
  const [x0, y0] = area.toAreaM(frame.point(sceneM));
  const [perX, perY] = area.axes.map((axis) => (slide ? inner([...axis, 0], ahead) / (slide * speedMps) : 0));
  // Row i, column j multiplies x^i y^j. A spotlight's polynomials would drop vectors if they were applied.
  model.codPoly = [[middleS - perX * x0 - perY * y0, perY], [perX]];
  model.dwellPoly = [
    [model.mode === 'SPOTLIGHT' ? dwellS / 2 : slide ? dwellS : 2 * dwellS],
    [0, 1e-9 * dwellS],
  ];
  const evaluate = (poly, [x, y]) =>
    poly.reduce((sum, row, i) => row.reduce((part, term, j) => part + term * x ** i * y ** j, sum), 0);
  if (model.mode !== 'SPOTLIGHT') {
    model.dwellAt = (point) => {
      const [centreS, lengthS] = [model.codPoly, model.dwellPoly].map((poly) =>
        evaluate(poly, area.toAreaM(point)),
      );
      return [centreS - lengthS / 2, centreS + lengthS / 2];
    };
  }
  const targets = model.targets?.map((target) => ({ ...target, point: frame.point(target.enuM) }));

  const vectors = Array.from({ length: pulses }, (_, index) => {
    const TxTime = (durationS * (index + vary(0.4) - 0.5)) / pulses;
    const travelM = slide * speedMps * (TxTime - middleS);
    const SRPPos = frame.point(plus([0, 0, 0], ahead, travelM));
    const TxPos = flown(TxTime);
    const RcvTime = TxTime + (apart(TxPos, SRPPos) + apart(receiver(TxTime), SRPPos)) / C;
    const [TxVel, RcvVel] = [speedMps, model.bistatic ? 5 : speedMps].map((speed) =>
      frame.direction(plus([0, 0, 0], ahead, speed)),
    );
    const RcvPos = receiver(RcvTime);
    const rateMps = (position, velocity) =>
      inner(velocity, plus(position, SRPPos, -1)) / apart(position, SRPPos);
    const aFDOP = model.doppler ? -(rateMps(TxPos, TxVel) + rateMps(RcvPos, RcvVel)) / C || 1e-12 : 0;
    const vector = { TxTime, TxPos, TxVel, RcvTime, RcvPos, RcvVel, SRPPos, aFDOP, AmpSF: 1, SIGNAL: 1 };

    const sceneS = delayOf(vector, frame.point(sceneM));
    const [bandHz, middleHz] = [(C / (2 * resolutionM)) * vary(0.05), carrierHz * vary(0.002)];
    let heldS;
    if (model.domain === 'FX') {
      const inBand = samples - margins[0] - margins[1];
      const [before, after] = margins.map((margin) => margin + Math.floor((inBand / 8) * (vary(1) % 1)));
      const SCSS = bandHz / inBand;
      const SC0 = middleHz - (margins[0] + (inBand - 1) / 2) * SCSS;
      const [FX1, FX2] = [SC0 + (before - 0.3) * SCSS, SC0 + (samples - after - 0.8) * SCSS];
      Object.assign(vector, { SC0, SCSS, FX1, FX2 });
      heldS = 1 / SCSS;
    } else {
      const SCSS = 1 / (bandHz * (model.oversampling ?? 1.25));
      heldS = (samples - 1) * SCSS;
      Object.assign(vector, {
        SC0: sceneS - heldS / 2,
        SCSS,
        FX1: middleHz - bandHz / 2,
        FX2: middleHz + bandHz / 2,
      });
    }
    vector.TOA1 = sceneS - (model.swath * vary(0.1) * heldS) / 2;
    vector.TOA2 = sceneS + (model.swath * vary(0.1) * heldS) / 2;

    const lit = targets?.filter(({ point }) => {
      const [fromS, toS] = model.dwellAt?.(point) ?? [-Infinity, Infinity];
      return referenceTimeOf(vector) >= fromS && referenceTimeOf(vector) <= toS;
    });
    const values = lit ? echoes(model, vector, lit) : noise(model, vector, random);
    const fate = model.gaps && index !== pulses >> 1 ? random() : 1;
    if (fate < 0.1 || (fate < 1 && index > 0.1 * pulses && index < 0.3 * pulses))
      vector.SIGNAL = index % 2 ? 0 : 2;
    else if (fate < 0.2) vector[['TxPos', 'RcvPos', 'SRPPos'][index % 3]] = [NaN, 0, Infinity];
    store(model, vector, values, random);
    return vector;
  });
  return { ...model, frame, area, vectors, dwellS, durationS };
}
