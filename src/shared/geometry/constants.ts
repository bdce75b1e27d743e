export const SPEED_OF_LIGHT_MPS = 299_792_458;
export const RADIANS_PER_DEGREE = Math.PI / 180;
