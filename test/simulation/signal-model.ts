// The signal model in plain float64, worked from a file's own metadata.

const C = 299_792_458;

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
const xyz = ({ X, Y, Z }) => [X, Y, Z];

export function enuToEcef(xml, [east, north, up]) {
  const { ECF, LLH } = xml.SceneCoordinates.IARP;
  const [lat, lon] = [LLH.Lat, LLH.Lon].map((degrees) => (degrees * Math.PI) / 180);
  const outward = up * Math.cos(lat) - north * Math.sin(lat);
  return [
    ECF.X + (outward * Math.cos(lon) - east * Math.sin(lon)),
    ECF.Y + (outward * Math.sin(lon) + east * Math.cos(lon)),
    ECF.Z + (up * Math.sin(lat) + north * Math.cos(lat)),
  ];
}

/** The point at these shares, -1 to 1, of the image area's half sides. */
export function inImageArea({ SceneCoordinates: { IARP, ReferenceSurface, ImageArea } }, x, y) {
  const [xAxis, yAxis] = [xyz(ReferenceSurface.Planar.uIAX), xyz(ReferenceSurface.Planar.uIAY)];
  return xyz(IARP.ECF).map(
    (origin, i) => origin + x * ImageArea.X2Y2.X * xAxis[i] + y * ImageArea.X2Y2.Y * yAxis[i],
  );
}

export function delayS({ TxPos, RcvPos, SRPPos }, point) {
  return (apart(TxPos, point) - apart(TxPos, SRPPos) + (apart(RcvPos, point) - apart(RcvPos, SRPPos))) / C;
}

export function referenceTimeS({ TxTime, RcvTime, TxPos, RcvPos, SRPPos }) {
  return (
    TxTime + ((RcvTime - TxTime) * apart(TxPos, SRPPos)) / (apart(TxPos, SRPPos) + apart(RcvPos, SRPPos))
  );
}

export function dwellS({ SceneCoordinates: { IARP, ReferenceSurface }, Dwell }, point) {
  const origin = xyz(IARP.ECF);
  const x = xyz(ReferenceSurface.Planar.uIAX).reduce(
    (sum, part, i) => sum + part * (point[i] - origin[i]),
    0,
  );
  const [centre, length] = [Dwell.CODTime.CODTimePoly, Dwell.DwellTime.DwellTimePoly].map(({ Coef }) =>
    Coef.reduce((sum, coefficient, power) => sum + coefficient * x ** power, 0),
  );
  return [centre - length / 2, centre + length / 2];
}

export function apertureOf({ xml, vectors }, point) {
  if (xml.CollectionID.RadarMode.ModeType === 'SPOTLIGHT') return vectors;
  const [from, to] = dwellS(xml, point);
  return vectors.filter((vector) => referenceTimeS(vector) >= from && referenceTimeS(vector) <= to);
}

/** How closely a file's samples match the echoes of `targets`, in decibels. */
export function signalToErrorDb(file, targets) {
  const expected = new Map(file.vectors.map((vector) => [vector, new Float64Array(vector.parts.length)]));
  for (const { enuM, amplitude, phaseRad } of targets) {
    const point = enuToEcef(file.xml, enuM);
    for (const vector of apertureOf(file, point)) {
      const tau = delayS(vector, point);
      if (tau < vector.TOA1 || tau > vector.TOA2) continue;
      const parts = expected.get(vector);
      for (let s = 0; 2 * s < parts.length; s++) {
        const angle = phaseRad + 2 * Math.PI * file.xml.Global.SGN * (vector.SC0 + s * vector.SCSS) * tau;
        parts[2 * s] += amplitude * Math.cos(angle);
        parts[2 * s + 1] += amplitude * Math.sin(angle);
      }
    }
  }
  let [signal, error] = [0, 0];
  for (const [vector, parts] of expected) {
    parts.forEach((part, i) => {
      signal += part ** 2;
      error += (part - vector.parts[i]) ** 2;
    });
  }
  return 10 * Math.log10(signal / error);
}

/** The unweighted backprojection of `vectors` at one point. */
export function focus(vectors, point) {
  let [re, im, count] = [0, 0, 0];
  for (const vector of vectors) {
    const tau = delayS(vector, point);
    for (let s = 0; 2 * s < vector.parts.length; s++, count++) {
      const angle = 2 * Math.PI * (vector.SC0 + s * vector.SCSS) * tau;
      re += vector.parts[2 * s] * Math.cos(angle) - vector.parts[2 * s + 1] * Math.sin(angle);
      im += vector.parts[2 * s] * Math.sin(angle) + vector.parts[2 * s + 1] * Math.cos(angle);
    }
  }
  return { amplitude: Math.hypot(re, im) / count, phaseRad: Math.atan2(im, re) };
}
