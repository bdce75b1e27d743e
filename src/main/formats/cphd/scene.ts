import { RADIANS_PER_DEGREE } from '../../../shared/geometry/constants.ts';
import { add, cross, distance, dot, norm, scale, type Vec3 } from '../../../shared/geometry/vec3.ts';
import {
  ecefDirectionToEnu,
  ecefToGeodetic,
  enuToGeodetic,
  geodeticToEcef,
  geodeticToEnu,
  tangentFrameAt,
  type TangentFrame,
} from '../../../shared/geometry/wgs84.ts';
import type { XmlElement } from '../xml-element.ts';
import { contradiction } from './header.ts';

/** The scene frame, and the file's image-area coordinates within it (section 6.2). */
export interface Scene {
  frame: TangentFrame;
  toAreaM: (pointM: Vec3) => [number, number];
  fromAreaM: (xM: number, yM: number) => Vec3;
  /** The ImageAreaCornerPoints, at the IARP's height. */
  cornerPointsM: () => Vec3[];
}

/** The IARP's two forms may differ by a geoid or by rounding, but by no more than this. */
const IARP_AGREEMENT_M = 1000;

type AreaMaps = Pick<Scene, 'toAreaM' | 'fromAreaM'>;

function planarMaps(path: string, planar: XmlElement, frame: TangentFrame): AreaMaps {
  const [x, y] = ['uIAX', 'uIAY'].map((name) => ecefDirectionToEnu(frame, planar.xyz(name)));
  if (![x, y, cross(x, y)].every((axis) => Math.abs(norm(axis) - 1) < 0.05)) {
    throw contradiction(path, 'uIAX and uIAY are not unit vectors at right angles');
  }
  return {
    toAreaM: (pointM) => [dot(pointM, x), dot(pointM, y)],
    fromAreaM: (xM, yM) => add(scale(x, xM), scale(y, yM)),
  };
}

function constantHeightMaps(path: string, surface: XmlElement, frame: TangentFrame): AreaMaps {
  const origin = ecefToGeodetic(frame.originEcefM);
  // The file gives radians a metre.
  const [x, y] = ['uIAXLL', 'uIAYLL'].map((name) => ({
    lat: surface.number(`${name}/Lat`) / RADIANS_PER_DEGREE,
    lon: surface.number(`${name}/Lon`) / RADIANS_PER_DEGREE,
  }));
  const determinant = x.lat * y.lon - y.lat * x.lon;
  if (determinant === 0) throw contradiction(path, 'uIAXLL and uIAYLL are parallel');
  return {
    toAreaM(pointM) {
      const { latDeg, lonDeg } = enuToGeodetic(frame, pointM);
      const north = latDeg - origin.latDeg;
      const east = lonDeg - origin.lonDeg - 360 * Math.round((lonDeg - origin.lonDeg) / 360);
      return [(north * y.lon - east * y.lat) / determinant, (east * x.lat - north * x.lon) / determinant];
    },
    fromAreaM: (xM, yM) =>
      geodeticToEnu(frame, {
        latDeg: origin.latDeg + xM * x.lat + yM * y.lat,
        lonDeg: origin.lonDeg + xM * x.lon + yM * y.lon,
        heightM: origin.heightM,
      }),
  };
}

export function readScene(path: string, scene: XmlElement): Scene {
  const frame = tangentFrameAt(scene.xyz('IARP/ECF'));
  const placeOf = (element: XmlElement, heightM: number) => ({
    latDeg: element.number('Lat'),
    lonDeg: element.number('Lon'),
    heightM,
  });
  const heightM = scene.number('IARP/LLH/HAE');
  if (
    !(
      distance(geodeticToEcef(placeOf(scene.child('IARP/LLH'), heightM)), frame.originEcefM) <
      IARP_AGREEMENT_M
    )
  ) {
    throw contradiction(path, "the IARP's ECF and LLH are different places");
  }
  const constantHeight = scene.optional('ReferenceSurface/HAE');
  return {
    frame,
    ...(constantHeight
      ? constantHeightMaps(path, constantHeight, frame)
      : planarMaps(path, scene.child('ReferenceSurface/Planar'), frame)),
    cornerPointsM: () =>
      scene.all('ImageAreaCornerPoints/IACP').map((corner) => geodeticToEnu(frame, placeOf(corner, heightM))),
  };
}

/** The corners of an `ImageArea` element in the scene frame. */
export function areaCornersM({ fromAreaM }: Scene, area: XmlElement): Vec3[] {
  const [x1, y1, x2, y2] = ['X1Y1/X', 'X1Y1/Y', 'X2Y2/X', 'X2Y2/Y'].map((path) => area.number(path));
  return [fromAreaM(x1, y1), fromAreaM(x1, y2), fromAreaM(x2, y2), fromAreaM(x2, y1)];
}
