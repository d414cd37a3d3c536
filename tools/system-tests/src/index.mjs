export { followThread } from './follow.mjs'
export { Load } from './load.mjs'
export { seededRandom } from './random.mjs'
