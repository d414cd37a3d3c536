export { type CopyOptions, type CopyProblem, type CopyResult, copy } from './copy.js'
