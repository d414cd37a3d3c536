import { batchOf } from '../src/workload.mjs'
import { describeReplay } from './replay-suite.ts'

describeReplay([['a generated transcript', Array.from({ length: 300 }, (_, batch) => batchOf('agent', batch)).flat()]])
