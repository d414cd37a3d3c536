import * as ai from 'ai'

/** This name came with version 7. */
export const IS_VERSION_7 = 'isStepCount' in ai
